# N things have the prices P. Print the most of them that the budget B pays for.
# Model-written.
name: Shopping
time_limit: 1
reference: ref.py
input: |
  N B
  N lines: P
constraints: |
  1 <= N <= 200,000
  0 <= B <= 10^8
  0.01 <= P <= 1000
  B has 2 decimals
  P has 2 decimals
