"""Explaining a time-out: stuck or slow, how the time grows, and the line where it goes."""
