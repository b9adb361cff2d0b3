"""Model-written."""

import sys


def finish(job):
    if not done[job]:
        start = 0
        for other in earlier[job]:
            start = max(start, finish(other))
        done[job] = start + days[job]
    return done[job]


n, m = map(int, input().split())
days = [0, *map(int, input().split())]
earlier = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, sys.stdin.readline().split())
    earlier[v].append(u)
done = [0] * (n + 1)
print(max(finish(job) for job in range(1, n + 1)))
