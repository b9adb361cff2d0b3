name: Pair Sum
time_limit: 1
memory_limit: 256
checker: checker.py
reference: reference.py
input: |
  N T
  A[N]
constraints: |
  1 <= N <= 1000
  0 <= T <= 2000
  0 <= A <= 1000
statement: statement.md
