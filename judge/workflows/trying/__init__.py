"""`judge try`: one solution on one input, with all that it writes."""
