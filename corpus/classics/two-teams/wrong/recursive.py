"""Model-written."""

import sys


def split(u, side):
    team[u] = side
    for v in rivals[u]:
        if team[v] == side:
            return False
        if team[v] == 0 and not split(v, -side):
            return False
    return True


n, m = map(int, input().split())
rivals = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v = map(int, line.split())
    rivals[u].append(v)
    rivals[v].append(u)
team = [0] * (n + 1)
print("YES" if all(team[u] or split(u, 1) for u in range(1, n + 1)) else "NO")
