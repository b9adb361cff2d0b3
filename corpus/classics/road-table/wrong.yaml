# Model-written wrong programs, in the form that ../__init__.py describes.

repeats-n-times-to-be-safe:
  kind: slow
  edits:
    "for (int k = 1;": "for (int round = 0; round < n; round++) for (int k = 1;"
  large_witness: "[400] + [[abs(a - b) for b in range(400)] for a in range(400)]"
total-in-an-int:
  kind: overflowing
  edits:
    "long long total": "int total"
  large_witness: "[70] + [[10**6 * (a != b) for b in range(70)] for a in range(70)]"
infinity-is-int-max:
  kind: overflowing
  edits:
    "INF = 1e9": "INF = INT_MAX"
  witness: "3\n0 1 0\n1 0 0\n0 0 0\n"
never-by-way-of-the-last-town:
  kind: off by one
  edits:
    "k <= n;": "k < n;"
  witness: "3\n0 9 1\n9 0 1\n1 1 0\n"
middle-town-in-the-inner-loop:
  kind: missed edge
  edits:
    "dist[i][j] = min(dist[i][j], dist[i][k] + dist[k][j]);": "dist[k][i] = min(dist[k][i], dist[k][j] + dist[j][i]);"
  witness: "4\n0 0 0 1\n0 0 1 0\n0 1 0 1\n1 0 1 0\n"
infinity-is-ten-roads-long:
  kind: missed edge
  edits:
    "INF = 1e9": "INF = 1e7"
  large_witness: "[12] + [[10**6 * (abs(a - b) == 1) for b in range(12)] for a in range(12)]"
