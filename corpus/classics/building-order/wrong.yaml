# Model-written wrong programs, in the form that ../__init__.py describes.

queues-a-job-again-at-each-gain:
  kind: slow
  edits:
    "done[v] = max(done[v], done[u] + days[v])": "if done[u] + days[v] <= done[v]:\n            continue\n        done[v] = done[u] + days[v]"
    "waiting[v] -= 1\n        if waiting[v] == 0:\n            ready.append(v)": "ready.append(v)"
  large_witness: >-
    [[100000, 199997], [1] * 100000] + [[1, v] for v in range(100000, 1, -1)]
    + [[v, v + 1] for v in range(2, 100000)]
last-job-never-starts-first:
  kind: off by one
  edits:
    "job in range(1, n + 1)": "job in range(1, n)"
  witness: "2 1\n3 4\n2 1\n"
recursion-with-a-table:
  kind: too deep
  file: wrong/recursive.py
  large_witness: "[[2000, 1999], [1] * 2000] + [[v + 1, v] for v in range(1, 2000)]"
jobs-in-the-order-of-their-numbers:
  kind: missed edge
  edits:
    "for u in ready:": "for u in range(1, n + 1):"
  witness: "3 2\n1 1 1\n3 2\n2 1\n"
last-job-in-the-queue-ends-last:
  kind: missed edge
  edits:
    "max(done))": "done[ready[-1]])"
  witness: "2 0\n5 1\n"
