"""Smaller inputs of the same shape as a given one, from its text alone.

That is a guess, so a validator should have the last word.
"""
