# "1 I X" sets the I-th of N numbers to X. For each "2 L R", print the sum of the L-th to the R-th.
# Model-written.
name: Changing sums
time_limit: 1
reference: ref.cpp
input: |
  N Q
  A[N]
  Q lines: 1 I X | 2 L R
constraints: |
  1 <= N, Q <= 200,000
  -10^9 <= A, X <= 10^9
  1 <= I <= N
  1 <= L <= R <= N
