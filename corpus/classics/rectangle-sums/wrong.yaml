# Model-written wrong programs, in the form that ../__init__.py describes.

adds-up-each-rectangle:
  kind: slow
  edits:
    " + sum[r - 1][c] + sum[r][c - 1] - sum[r - 1][c - 1]": ""
    "sum[b][d] - sum[a - 1][d] - sum[b][c - 1] + sum[a - 1][c - 1];": "0;\n            for (int x = c; x <= d; x++) for (int y = a; y <= b; y++) total += sum[y][x];"
  large_witness: "[[1000, 300, 100000]] + [[1] * 300] * 1000 + [[1, 1, 1000, 300]] * 100000"
sums-in-ints:
  kind: overflowing
  edits:
    "long[][] sum = new long": "int[][] sum = new int"
  large_witness: "[[150, 150, 1]] + [[100000] * 150] * 150 + [[1, 1, 150, 150]]"
table-of-1000-counted-from-1:
  kind: off by one
  edits:
    "[n + 1][m + 1]": "[1000][1000]"
  large_witness: "[[1, 1000, 1], [1] * 1000, [1, 1, 1, 1]]"
table-is-square:
  kind: missed edge
  edits:
    "[n + 1][m + 1]": "[n + 1][n + 1]"
  witness: "1 2 1\n1 2\n1 1 1 2\n"
