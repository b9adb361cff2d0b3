"""The table of members by problems, in each format."""
