# N cables are to be cut into at least K pieces of one whole length. Print the greatest such length.
# Model-written.
name: Cables
time_limit: 1
reference: Main.java
input: |
  N K
  N lines: L
constraints: |
  1 <= N <= 100,000
  1 <= K <= 10^9
  1 <= L <= 2^31 - 1
  K <= sum(L)
