# Each of N meetings lasts from S to E. Print the most that one room can hold. A meeting may start
# just as another ends, and may end just as it starts.
# Model-written.
name: Meetings
time_limit: 1
reference: Main.java
input: |
  N
  N lines: S E
constraints: |
  1 <= N <= 200,000
  0 <= S <= E <= 10^9
