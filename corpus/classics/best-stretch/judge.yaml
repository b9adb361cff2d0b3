# For each of T arrays, print the largest sum of one or more numbers that stand side by side.
# Model-written.
name: Best stretch
time_limit: 1
reference: Main.java
input: |
  T
  T times:
    N
    A[N]
constraints: |
  1 <= T, N <= 200,000
  sum(N) <= 200,000
  -10^9 <= A <= 10^9
