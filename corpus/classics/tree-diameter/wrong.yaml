# Model-written wrong programs, in the form that ../__init__.py describes.

searches-from-every-leaf:
  kind: slow
  edits:
    "farthest(end)[1]": "max(farthest(v)[1] for v in range(1, n + 1) if len(edges[v]) <= 1)"
  large_witness: "[100000] + [[1, v, 1] for v in range(2, 100001)]"
distances-in-ints:
  kind: overflowing
  file: wrong/ints.cpp
  large_witness: "[30000] + [[v, v + 1, 100000] for v in range(1, 30000)]"
recursion-limit-of-10000:
  kind: too deep
  file: wrong/recursive.py
  edits:
    "10**6": "10**4"
  large_witness: "[20000] + [[v, v + 1, 1] for v in range(1, 20000)]"
recursion-limit-of-just-n:
  kind: too deep
  file: wrong/recursive.py
  edits:
    "10**6": "10**5"
  large_witness: "[100000] + [[v, v + 1, 1] for v in range(1, 100000)]"
starts-from-the-last-edge:
  kind: missed edge
  edits:
    "farthest(1)": "farthest(u)"
  witness: "1\n"
