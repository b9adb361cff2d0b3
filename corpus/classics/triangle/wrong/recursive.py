"""Model-written."""

from functools import cache


@cache
def best(r, c):
    if r == n:
        return 0
    return rows[r][c] + max(best(r + 1, c), best(r + 1, c + 1))


n = int(input())
rows = [list(map(int, input().split())) for _ in range(n)]
print(best(0, 0))
