"""Finding the mistakes, and their parameters, that print what a program printed."""
