"""Model-written."""

from collections import deque

STEPS = (1, 0), (0, 1), (-1, 0), (0, -1)


def distance(row, col):
    seen = [[False] * m for _ in range(n)]
    seen[row][col] = True
    queue = deque([(row, col, 0)])
    while queue:
        r, c, steps = queue.popleft()
        if grid[r][c] == "E":
            return steps
        for dr, dc in STEPS:
            y, x = r + dr, c + dc
            if 0 <= y < n and 0 <= x < m and grid[y][x] != "#" and not seen[y][x]:
                seen[y][x] = True
                queue.append((y, x, steps + 1))
    return -1


n, m = map(int, input().split())
grid = [input() for _ in range(n)]
for row in range(n):
    if "S" in grid[row]:
        print(distance(row, grid[row].index("S")))
