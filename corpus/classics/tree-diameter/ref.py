"""Model-written."""

import sys


def farthest(start):
    dist = [-1] * (n + 1)
    dist[start] = 0
    stack = [start]
    while stack:
        u = stack.pop()
        for v, w in edges[u]:
            if dist[v] < 0:
                dist[v] = dist[u] + w
                stack.append(v)
    longest = max(dist)
    return dist.index(longest), longest


n = int(input())
edges = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, sys.stdin.readline().split())
    edges[u].append((v, w))
    edges[v].append((u, w))
end, _ = farthest(1)
print(farthest(end)[1])
