# Print how many corners the convex hull of N points has. A point within a side is no corner, so
# points that all lie on one line give 2, and a single point gives 1.
# Model-written.
name: Convex hull
time_limit: 1
reference: ref.cpp
input: |
  N
  N lines: X Y
constraints: |
  1 <= N <= 100,000
  -10^9 <= X, Y <= 10^9
  X Y is distinct
