import heapq

n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]

heap = []
for i in range(n):
    for j in range(n):
        if board[i][j] == 9:
            heap.append((0, i, j))
            board[i][j] = 0

size = 2
count = 0
time = 0
visited = [[False] * n for _ in range(n)]
while heap:
    d, y, x = heapq.heappop(heap)
    if 0 < board[y][x] < size:
        board[y][x] = 0
        count += 1
        if count == size:
            size += 1
            count = 0
        time += d
        d = 0
        heap.clear()
        visited = [[False] * n for _ in range(n)]
    visited[y][x] = True
    for ny, nx in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)):
        if ny < 0 or nx < 0 or ny >= n or nx >= n:
            continue
        if visited[ny][nx] or board[ny][nx] > size:
            continue
        visited[ny][nx] = True
        heapq.heappush(heap, (d + 1, ny, nx))

print(time)
