# Model-written wrong programs, in the form that ../__init__.py describes.

counts-the-swaps-of-insertion-sort:
  kind: slow
  file: wrong/insertion.cpp
  large_witness: "[300000, range(300000, 0, -1)]"
count-in-an-int:
  kind: overflowing
  edits:
    "long long inversions": "int inversions"
  large_witness: "[70000, range(70000, 0, -1)]"
lone-last-number-not-merged:
  kind: off by one
  edits:
    "low + width < n;": "low + width < n - 1;"
  witness: "3\n2 3 1\n"
last-round-left-out:
  kind: off by one
  edits:
    "width = 1; width < n;": "width = 1; width < n - 1;"
  witness: "5\n2 3 4 5 1\n"
first-number-as-pivot:
  kind: too deep
  file: wrong/partition.py
  large_witness: "[2000, range(1, 2001)]"
