"""Model-written."""

import sys

sys.setrecursionlimit(10**6)


def count(employee):
    for other in staff[employee]:
        under[employee] += count(other) + 1
    return under[employee]


n = int(input())
staff = [[] for _ in range(n + 1)]
for employee, boss in enumerate(map(int, input().split()), 2):
    staff[boss].append(employee)
under = [0] * (n + 1)
count(1)
print(*under[1:])
