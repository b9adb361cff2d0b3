# Job number J takes T[J] days, and each line "U V" says that U must be done before V starts. Any
# number of jobs can go on at once. Print the fewest days in which all N are done.
# Model-written.
name: Building order
time_limit: 1
reference: ref.py
input: |
  N M
  T[N]
  M lines: U V
constraints: |
  1 <= N <= 100,000
  0 <= M <= 200,000
  1 <= T <= 10^6
  1 <= U, V <= N
  U V is a simple directed acyclic graph
