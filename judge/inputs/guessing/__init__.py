"""Guessing a description from samples. `guess.guess` is the way in."""
