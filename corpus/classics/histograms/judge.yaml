# Each line is a histogram of N bars, 1 wide and H high. Print the area of the largest rectangle
# within each. A line of 0 ends the input.
# Model-written.
name: Histograms
time_limit: 1
reference: ref.py
input: |
  until 0:
    N H[N]
constraints: |
  1 <= N <= 100,000
  0 <= H <= 10^9
  1 <= count(N) <= 1000
  sum(N) <= 200,000
