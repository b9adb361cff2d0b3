# There are N towns, and M one-way roads from U to V of length W. Print the distance from town 1 to
# each town, one a line, or -1 where there is no way.
# Model-written.
name: Shortest paths
time_limit: 1
reference: ref.cpp
input: |
  N M
  M lines: U V W
constraints: |
  2 <= N <= 100,000
  1 <= M <= 200,000
  1 <= U, V <= N
  U != V
  1 <= W <= 10^9
