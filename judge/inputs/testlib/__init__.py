"""A testlib validator, run backwards as a generator. `space.ValidatorSpace` is the way in."""
