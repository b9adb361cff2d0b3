# For each of Q rectangles in a grid of numbers, print the sum of rows A to B in columns C to D.
# Model-written.
name: Rectangle sums
time_limit: 1
reference: Main.java
input: |
  N M Q
  N lines: G[M]
  Q lines: A C B D
constraints: |
  1 <= N, M <= 1000
  N * M <= 300,000
  1 <= Q <= 100,000
  0 <= G <= 100,000
  1 <= A <= B <= N
  1 <= C <= D <= M
