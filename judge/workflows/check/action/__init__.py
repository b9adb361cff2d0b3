"""What the GitHub action does around a check."""
