# Print A to the power of B, modulo M. Any number to the power of 0 is 1.
# Model-written.
name: Modular power
time_limit: 1
reference: ref.cpp
input: |
  A B M
constraints: |
  0 <= A, B <= 10^18
  1 <= M <= 2 * 10^9
