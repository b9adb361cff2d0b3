# Employee 1 heads a firm of N, and P gives the boss of each of the employees 2 to N. Print on one
# line how many work under each employee, directly or not.
# Model-written.
name: Subordinates
time_limit: 1
reference: ref.py
input: |
  N
  P[N-1]
constraints: |
  2 <= N <= 200,000
  1 <= P <= i
