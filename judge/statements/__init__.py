"""A problem's statement: finding its files, and reading Markdown and LaTeX into one tree."""
