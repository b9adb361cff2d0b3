"""The steps from the text of a description to its model. `parsing.py` puts them together."""
