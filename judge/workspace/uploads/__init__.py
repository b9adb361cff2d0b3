"""A zip of a class's submissions: whose each file is, and its copy on disk."""
