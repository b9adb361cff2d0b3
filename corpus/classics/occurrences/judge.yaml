# Print at how many places the word P stands in the text T. The places may overlap.
# Model-written.
name: Occurrences
time_limit: 1
reference: ref.cpp
input: |
  T
  P
constraints: |
  T is a word of a-z
  P is a word of a-z
  1 <= len(T) <= 500,000
  1 <= len(P) <= 500,000
