import sys
from collections import deque

input = sys.stdin.readline

n = int(input())
graph = [list(map(int, input().split())) for _ in range(n)]
dx = [-1, 0, 0, 1]
dy = [0, -1, 1, 0]

for i in range(n):
    for j in range(n):
        if graph[i][j] == 9:
            sx, sy = i, j
            graph[i][j] = 0


def bfs(sx, sy, size):
    visited = [[False] * n for _ in range(n)]
    visited[sx][sy] = True
    q = deque([(sx, sy, 0)])
    fish = []
    while q:
        x, y, d = q.popleft()
        for k in range(4):
            nx = x + dx[k]
            ny = y + dy[k]
            if not (0 <= nx < n and 0 <= ny < n):
                continue
            if not visited[nx][ny] and graph[nx][ny] <= size:
                visited[nx][ny] = True
                q.append((nx, ny, d + 1))
                if 0 < graph[nx][ny] < size:
                    fish.append((d + 1, nx, ny))
    fish.sort()
    return fish


size = 2
eaten = 0
answer = 0
while True:
    found = bfs(sx, sy, size)
    if not found:
        break
    dist, sx, sy = found[0]
    answer += dist
    graph[sx][sy] = 0
    eaten += 1
    if eaten == size:
        size += 1
        eaten = 0
print(answer)
