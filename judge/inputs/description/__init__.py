"""A problem's `input:` and `constraints:`, as a generator, a validator and a shrinker."""
