"""Model-written."""

n = int(input())
boss = [0, 0, *map(int, input().split())]
under = [0] * (n + 1)
for employee in range(n, 1, -1):
    under[boss[employee]] += under[employee] + 1
print(*under[1:])
