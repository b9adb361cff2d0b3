# Print how many pairs of a permutation's numbers stand with the larger one first.
# Model-written.
name: Inversions
time_limit: 1
reference: ref.cpp
input: |
  N
  P[N]
constraints: |
  1 <= N <= 300,000
  P is a permutation
