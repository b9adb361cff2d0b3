# A tree's edges join U and V, and have the length W. Print the length of its longest path.
# Model-written.
name: Tree diameter
time_limit: 1
reference: ref.py
input: |
  N
  N-1 lines: U V W
constraints: |
  1 <= N <= 100,000
  1 <= U, V <= N
  1 <= W <= 100,000
  U V is a tree
