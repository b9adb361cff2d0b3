"""Model-written."""

import sys

sys.setrecursionlimit(10**6)


def height(u, parent):
    global best
    tallest = 0
    for v, w in edges[u]:
        if v != parent:
            branch = height(v, u) + w
            best = max(best, tallest + branch)
            tallest = max(tallest, branch)
    return tallest


n = int(input())
edges = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, sys.stdin.readline().split())
    edges[u].append((v, w))
    edges[v].append((u, w))
best = 0
height(1, 0)
print(best)
