"""Model-written."""

import sys


def below(limit):
    low, high = 0, len(a)
    while low < high:
        middle = (low + high) // 2
        if a[middle] < limit:
            low = middle + 1
        else:
            high = middle
    return low


n, q = map(int, input().split())
a = list(map(int, input().split()))
counts = []
for _ in range(q):
    left, right = map(int, sys.stdin.readline().split())
    counts.append(below(right + 1) - below(left))
print(*counts, sep="\n")
