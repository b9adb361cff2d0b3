MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def hunt(sea, start, size):
    n = len(sea)
    seen = {start}
    level = [start]
    steps = 0
    while level:
        steps += 1
        following = []
        prey = []
        for r, c in level:
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if nr < 0 or nr >= n or nc < 0 or nc >= n:
                    continue
                if (nr, nc) in seen or sea[nr][nc] > size:
                    continue
                seen.add((nr, nc))
                if sea[nr][nc] == 0 or sea[nr][nc] == size:
                    following.append((nr, nc))
                else:
                    prey.append((nr, nc))
        if prey:
            return steps, min(prey)
        level = following
    return None


def main():
    n = int(input())
    sea = []
    for r in range(n):
        row = list(map(int, input().split()))
        if 9 in row:
            shark = (r, row.index(9))
            row[shark[1]] = 0
        sea.append(row)

    size, meals, total = 2, 0, 0
    while True:
        result = hunt(sea, shark, size)
        if result is None:
            break
        steps, shark = result
        sea[shark[0]][shark[1]] = 0
        total += steps
        meals += 1
        if meals == size:
            size += 1
            meals = 0
    print(total)


main()
