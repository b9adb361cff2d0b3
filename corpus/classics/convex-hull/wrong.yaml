# Model-written wrong programs, in the form that ../__init__.py describes.

gift-wrapping:
  kind: slow
  file: wrong/wrapping.cpp
  large_witness: "[100000] + [[x, x * (x + 1) // 2 - 10**9] for x in range(-50000, 50000)]"
cross-product-in-ints:
  kind: overflowing
  edits:
    "long long x1": "int x1"
    "long long x2": "int x2"
  witness: "3\n0 0\n65536 0\n0 65536\n"
cross-product-in-doubles:
  kind: overflowing
  edits:
    "long long x1": "double x1"
    "long long x2": "double x2"
  witness: "3\n0 0\n1000000000 999999999\n999999999 999999998\n"
keeps-points-within-a-side:
  kind: missed edge
  edits:
    "x2 * y1 > 0": "x2 * y1 >= 0"
  witness: "4\n0 0\n1 0\n2 0\n1 5\n"
sorts-by-x-alone:
  kind: missed edge
  edits:
    "sort(points.begin(), points.end());": "sort(points.begin(), points.end(), [](Point a, Point b) { return a.first < b.first; });"
  witness: "4\n0 0\n1 2\n1 0\n1 1\n"
single-point-gives-0:
  kind: missed edge
  edits:
    "n == 1 ? 1 : ": ""
  witness: "1\n3 4\n"
