"""Model-written."""

n = int(input())
best = [int(input())]
for r in range(1, n):
    row = list(map(int, input().split()))
    row[0] += best[0]
    row[r] += best[r - 1]
    for c in range(1, r):
        row[c] += max(best[c - 1], best[c])
    best = row
print(max(best))
