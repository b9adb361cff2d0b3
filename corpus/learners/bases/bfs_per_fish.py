from collections import deque

n = int(input())
space = [list(map(int, input().split())) for _ in range(n)]

fishes = []
for i in range(n):
    for j in range(n):
        if space[i][j] == 9:
            shark_r, shark_c = i, j
        elif space[i][j] > 0:
            fishes.append((i, j))
space[shark_r][shark_c] = 0
shark_size = 2


def distance(goal_r, goal_c):
    dist = [[-1] * n for _ in range(n)]
    dist[shark_r][shark_c] = 0
    queue = deque([(shark_r, shark_c)])
    while queue:
        r, c = queue.popleft()
        if r == goal_r and c == goal_c:
            return dist[r][c]
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            inside = 0 <= nr < n and 0 <= nc < n
            if inside and dist[nr][nc] == -1 and space[nr][nc] <= shark_size:
                dist[nr][nc] = dist[r][c] + 1
                queue.append((nr, nc))
    return -1


seconds = 0
hunger = 2
while fishes:
    best = None
    best_dist = 10**9
    for r, c in fishes:
        if space[r][c] >= shark_size:
            continue
        if abs(r - shark_r) + abs(c - shark_c) >= best_dist:
            continue
        d = distance(r, c)
        if d == -1:
            continue
        if d < best_dist:
            best_dist = d
            best = (r, c)
    if best is None:
        break
    fishes.remove(best)
    shark_r, shark_c = best
    space[shark_r][shark_c] = 0
    seconds += best_dist
    hunger -= 1
    if hunger == 0:
        shark_size += 1
        hunger = shark_size
print(seconds)
