"""Mutation testing: which small changes to the reference a set of inputs would notice."""
