# Model-written wrong programs, in the form that ../__init__.py describes.

selection-sort:
  kind: slow
  edits:
    "meetings.sort(Main::compare);": "for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) if (compare(meetings.get(i), meetings.get(j)) > 0) Collections.swap(meetings, i, j);"
  large_witness: "[200000] + [[s, s + 1] for s in range(200000, 0, -1)]"
needs-a-gap-between-meetings:
  kind: off by one
  edits:
    "free = 0": "free = -1"
    ">= free": "> free"
  witness: "2\n1 2\n2 3\n"
equal-ends-in-any-order:
  kind: missed edge
  edits:
    "return Integer.compare(a[0], b[0]);": "return 0;"
  witness: "2\n2 2\n1 2\n"
sorted-set-drops-repeats:
  kind: missed edge
  edits:
    "List<int[]> meetings = new ArrayList<>();": "Set<int[]> meetings = new TreeSet<>(Main::compare);"
    "meetings.sort(Main::compare);": ""
  witness: "2\n3 3\n3 3\n"
