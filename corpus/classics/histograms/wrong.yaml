# Model-written wrong programs, in the form that ../__init__.py describes.

widens-each-bar-step-by-step:
  kind: slow
  file: wrong/widening.cpp
  edits:
    "left[i] = left[left[i]];": "left[i]--;"
    "right[i] = right[right[i]];": "right[i]++;"
  large_witness: "[[100000] + [5] * 100000] * 2 + [0]"
area-in-an-int:
  kind: overflowing
  file: wrong/widening.cpp
  edits:
    "(long long) h[i]": "h[i]"
  witness: "3 1000000000 1000000000 1000000000\n0\n"
splits-at-the-lowest-bar:
  kind: too deep
  file: wrong/splitting.py
  large_witness: "[[2000, *range(2000)], 0]"
stack-not-emptied-at-the-end:
  kind: missed edge
  edits:
    "[*heights, 0]": "heights"
  witness: "2 1 2\n0\n"
stops-at-a-last-bar-of-0:
  kind: missed edge
  edits:
    "if n == 0:": "if [n, *heights][-1] == 0:"
  witness: "2 3 0\n0\n"
