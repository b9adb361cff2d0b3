# For each of Q lines, print how many of N sorted numbers lie from L to R, both included.
# Model-written.
name: Count between
time_limit: 1
reference: ref.py
input: |
  N Q
  A[N]
  Q lines: L R
constraints: |
  1 <= N <= 200,000
  1 <= Q <= 100,000
  -10^9 <= A <= 10^9
  A is sorted
  -10^9 <= L <= R <= 10^9
