# A path runs from the top of a triangle of numbers to its last row, each step to one of the two
# numbers just below. Print the largest sum that such a path has.
# Model-written.
name: Triangle
time_limit: 1
reference: ref.py
input: |
  N
  N lines: T[i]
constraints: |
  1 <= N <= 500
  -10,000 <= T <= 10,000
