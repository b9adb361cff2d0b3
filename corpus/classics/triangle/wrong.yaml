# Model-written wrong programs, in the form that ../__init__.py describes.

zero-means-not-yet-known:
  kind: slow
  file: wrong/recursive.py
  edits:
    "@cache": "known = [[0] * 501 for _ in range(501)]"
    "return rows[r][c] + max(best(r + 1, c), best(r + 1, c + 1))": "if known[r][c] == 0:\n        known[r][c] = rows[r][c] + max(best(r + 1, c), best(r + 1, c + 1))\n    return known[r][c]"
  large_witness: "[60] + [[0] * r for r in range(1, 61)]"
left-edge-looks-at-index-minus-1:
  kind: off by one
  edits:
    "    row[0] += best[0]\n": ""
    "c in range(1, r)": "c in range(r)"
  witness: "3\n0\n0 5\n5 0 0\n"
cached-recursion:
  kind: too deep
  file: wrong/recursive.py
  large_witness: "[500] + [[1] * r for r in range(1, 501)]"
zeros-beyond-the-edges:
  kind: missed edge
  edits:
    "+= best[0]": "+= max(0, best[0])"
    "+= best[r - 1]": "+= max(best[r - 1], 0)"
  witness: "2\n-1\n2 3\n"
answer-noted-only-from-the-second-row:
  kind: missed edge
  edits:
    "max(best))": "max(row))"
  witness: "1\n7\n"
