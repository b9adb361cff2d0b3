# Model-written wrong programs, in the form that ../__init__.py describes.

marks-a-cell-when-it-leaves-the-queue:
  kind: slow
  edits:
    "                seen[y][x] = True\n": ""
    "queue.popleft()": "queue.popleft()\n        seen[r][c] = True"
  large_witness: >-
    [[500, 11], 'S' + '.' * 10] + ['.' * 11] * 10 + ['#' * 10 + '.'] * 488
    + ['#' * 10 + 'E']
seen-cells-in-a-list:
  kind: slow
  edits:
    "[[False] * m for _ in range(n)]": "[]"
    "seen[row][col] = True": "seen.append((row, col))"
    "not seen[y][x]": "(y, x) not in seen"
    "seen[y][x] = True": "seen.append((y, x))"
  large_witness: "[[500, 500], 'S' + '.' * 499] + ['.' * 500] * 498 + ['.' * 499 + 'E']"
never-steps-into-the-first-column:
  kind: off by one
  edits:
    "0 <= x < m": "0 < x < m"
  witness: "1 2\nES\n"
negative-index-wraps-round:
  kind: missed edge
  edits:
    "0 <= y < n and 0 <= x < m": "-n <= y < n and -m <= x < m"
  witness: "1 3\nS#E\n"
infinity-is-9999:
  kind: missed edge
  edits:
    "seen = [[False] * m": "dist = [[9999] * m"
    "seen[row][col] = True": "dist[row][col] = 0"
    "not seen[y][x]": "steps + 1 < dist[y][x]"
    "seen[y][x] = True": "dist[y][x] = steps + 1"
  large_witness: >-
    [[43, 500], 'S' + '.' * 499]
    + ['#' * 499 + '.', '.' * 500, '.' + '#' * 499, '.' * 500] * 10 + ['#' * 499 + '.', 'E' + '.' * 499]
