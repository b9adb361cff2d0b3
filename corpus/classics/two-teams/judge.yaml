# Among N players, M pairs are rivals. Print YES if the players can be split into two teams with no
# rivals in the same one, and otherwise NO. A team may be empty.
# Model-written.
name: Two teams
time_limit: 1
reference: Main.java
input: |
  N M
  M lines: U V
constraints: |
  1 <= N <= 200,000
  0 <= M <= 200,000
  1 <= U, V <= N
  U V is a simple graph
