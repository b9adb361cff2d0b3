# Model-written wrong programs, in the form that ../__init__.py describes.

stale-entries-not-skipped:
  kind: slow
  edits:
    "if (d > dist[u]) continue;": ""
  large_witness: >-
    [[100000, 199998]] + [[1, 2, 200000 - i] for i in range(100000)]
    + [[2, v, 1] for v in range(3, 100001)]
farthest-town-first:
  kind: slow
  edits:
    "priority_queue<Entry, vector<Entry>, greater<Entry>>": "priority_queue<Entry>"
  large_witness: >-
    [[100000, 199997]] + [[1, v, 3 * v] for v in range(2, 100001)]
    + [[v, v + 1, 1] for v in range(2, 100000)]
infinity-is-a-billion:
  kind: overflowing
  edits:
    "INF = 1e18": "INF = 1e9"
  witness: "3 2\n1 2 600000000\n2 3 600000000\n"
heap-of-ints:
  kind: overflowing
  edits:
    "pair<long long, int>": "pair<int, int>"
  witness: "4 3\n1 2 1000000000\n2 3 1000000000\n3 4 1000000000\n"
last-parallel-road-wins:
  kind: missed edge
  edits:
    "vector<vector<pair<int, int>>> roads": "vector<map<int, int>> roads"
    "roads[u].push_back({v, w});": "roads[u][v] = w;"
  witness: "2 2\n1 2 1\n1 2 5\n"
