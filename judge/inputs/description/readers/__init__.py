"""A reader for each level of a layout: the text, a field, a line, and what repeats."""
