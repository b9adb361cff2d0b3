"""Model-written."""

import sys

n, m = map(int, input().split())
days = [0, *map(int, input().split())]
later = [[] for _ in range(n + 1)]
waiting = [0] * (n + 1)
for _ in range(m):
    u, v = map(int, sys.stdin.readline().split())
    later[u].append(v)
    waiting[v] += 1
done = days[:]
ready = [job for job in range(1, n + 1) if waiting[job] == 0]
for u in ready:
    for v in later[u]:
        done[v] = max(done[v], done[u] + days[v])
        waiting[v] -= 1
        if waiting[v] == 0:
            ready.append(v)
print(max(done))
