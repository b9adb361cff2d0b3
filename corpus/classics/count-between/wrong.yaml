# Model-written wrong programs, in the form that ../__init__.py describes.

takes-the-length-of-a-slice:
  kind: slow
  edits:
    "below(right + 1) - below(left)": "len(a[below(left) : below(right + 1)])"
  large_witness: "[[200000, 100000], range(200000)] + [[0, 200000]] * 100000"
walks-over-equal-numbers:
  kind: slow
  edits:
    "counts.append(below(right + 1) - below(left))": "end = below(right)\n    while end < n and a[end] == right:\n        end += 1\n    counts.append(end - below(left))"
  large_witness: "[[100000, 100000], [7] * 100000] + [[7, 7]] * 100000"
search-ends-at-the-last-number:
  kind: off by one
  edits:
    "0, len(a)": "0, len(a) - 1"
  witness: "2 1\n1 2\n0 5\n"
right-end-left-out:
  kind: off by one
  edits:
    "right + 1": "right"
  witness: "2 1\n1 2\n0 1\n"
search-stops-at-any-equal-number:
  kind: missed edge
  edits:
    "if a[middle] < limit:": "if a[middle] == limit:\n            return middle\n        if a[middle] < limit:"
  witness: "3 1\n2 2 2\n2 5\n"
