# G gives the length of the road between each two of N towns, or 0 for none. Print the sum of the
# shortest distances over all pairs of towns that are joined by some way.
# Model-written.
name: Road table
time_limit: 1
reference: ref.cpp
input: |
  N
  N lines: G[N]
constraints: |
  1 <= N <= 400
  0 <= G <= 10^6
  G is symmetric
  G has 0 on its diagonal
