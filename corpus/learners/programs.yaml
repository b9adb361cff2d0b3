# These programs are model-written, without sight of the judge's catalogue, generators or cases.
# Each is a base with some pieces of its text replaced. It is wrong on its `witness`, whose lines
# are joined by "/". `right_names` are the diagnoses that describe its outputs. They are
# model-labelled, by reading the judge's answers beside the bugs.

sorted-start-stays:
  base: sorted_bfs.py
  right_names: [nine-left-on-board]
  bugs:
    - what: Never clears the 9, so the start cell stays a wall.
      edits:
        "            graph[i][j] = 0\n": ""
  witness: "2/1 9/3 1"

sorted-direction-order:
  base: sorted_bfs.py
  right_names: [search-order-up-left-right-down]
  bugs:
    - what: Takes the first fish found, trusting the order up, left, right, down for ties.
      edits:
        "    fish.sort()\n": ""
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

sorted-eats-itself:
  base: sorted_bfs.py
  right_names: [eats-itself]
  bugs:
    - what: Carries the 9 along and never marks the start visited, so at size 10 it eats itself.
      edits:
        "    visited[sx][sy] = True\n": ""
        "    graph[sx][sy] = 0\n": "    graph[sx][sy] = 9\n"
        "    dist, sx, sy = found[0]\n": "    graph[sx][sy] = 0\n    dist, sx, sy = found[0]\n"
  witness: "7/1 2 5 3 5 0 2/4 2 1 3 5 2 5/2 6 3 4 1 4 0/5 1 1 3 3 3 3/2 2 9 2 5 4 4/\
    3 1 6 0 1 1 3/1 0 5 2 2 1 1"

sorted-left-before-top:
  base: sorted_bfs.py
  right_names: [tie-leftmost-before-topmost]
  bugs:
    - what: Breaks ties by column first and by row second.
      edits:
        "fish.sort()": "fish.sort(key=lambda f: (f[0], f[2], f[1]))"
  witness: "3/0 0 1/0 0 1/0 1 9"

sorted-no-column-key:
  base: sorted_bfs.py
  right_names: [tie-ignores-column]
  bugs:
    - what: Sorts by distance and row only, leaving the column to the search order.
      edits:
        "fish.sort()": "fish.sort(key=lambda f: (f[0], f[1]))"
  witness: "4/0 9 0 0/0 0 0 0/4 0 2 0/1 0 1 0"

sorted-stack-and-no-reset:
  base: sorted_bfs.py
  bugs:
    - what: Pops from the wrong end of the deque, so distances are not shortest.
      edits:
        "q.popleft()": "q.pop()"
    - what: Does not reset the meal count after growing.
      edits:
        "        size += 1\n        eaten = 0\n": "        size += 1\n"
  witness: "3/3 0 1/0 0 0/1 1 9"

level-first-prey:
  base: level_bfs.py
  right_names: [search-order-up-left-right-down]
  bugs:
    - what: Stops a level as soon as one cell of it has found prey.
      edits:
        "        if prey:\n": "            if prey:\n                break\n        if prey:\n"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

level-equal-blocks:
  base: level_bfs.py
  right_names: [equal-fish-block]
  bugs:
    - what: Treats fish of the shark's own size as walls.
      edits:
        "sea[nr][nc] > size": "sea[nr][nc] >= size"
  witness: "2/3 1/9 2"

level-size-cap-six:
  base: level_bfs.py
  right_names: [size-capped-at-6]
  bugs:
    - what: Stops growing at size 6, so fish of size 6 are never eaten.
      edits:
        "if meals == size:": "if meals == size and size < 6:"
  witness: "5/0 9 0 1 2/1 1 1 1 1/0 3 3 1 3/1 2 1 1 1/6 1 1 1 1"

level-reset-order-and-start-stays:
  base: level_bfs.py
  bugs:
    - what: Grows first and then subtracts the new size, leaving the meal count at -1.
      edits:
        "            meals = 0\n": "            meals -= size\n"
    - what: Never clears the 9 from the start cell.
      edits:
        "            row[shark[1]] = 0\n": ""
  witness: "2/1 9/3 1"

heap-not-cleared:
  base: heap_search.py
  bugs:
    - what: Keeps the old heap entries after a meal.
      edits:
        "        heap.clear()\n": ""
  witness: "2/1 0/9 1"

heap-plain-queue:
  base: heap_search.py
  right_names: [search-order-up-left-right-down]
  bugs:
    - what: Uses a plain queue and trusts the neighbour order to break ties.
      edits:
        "import heapq\n\n": ""
        "heapq.heappop(heap)": "heap.pop(0)"
        "heapq.heappush(heap, (d + 1, ny, nx))": "heap.append((d + 1, ny, nx))"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

heap-start-is-size-two:
  base: heap_search.py
  bugs:
    - what: Writes the shark's size into the start cell, where it is later eaten as a fish.
      edits:
        "board[i][j] = 0": "board[i][j] = 2"
  witness: "2/0 9/1 1"

heap-append-not-push:
  base: heap_search.py
  bugs:
    - what: Appends to the heap list instead of using heappush.
      edits:
        "heapq.heappush(heap, (d + 1, ny, nx))": "heap.append((d + 1, ny, nx))"
  witness: "5/0 0 0 0 0/0 0 0 0 0/0 3 0 0 0/0 1 9 1 2/1 0 0 0 0"

heap-start-stays-and-late-marking:
  base: heap_search.py
  right_names: [nine-left-on-board]
  bugs:
    - what: Leaves the 9 on the board.
      edits:
        "            board[i][j] = 0\n": ""
    - what: Marks cells only when they are popped, so the heap grows exponentially in open water.
      edits:
        "        visited[ny][nx] = True\n": ""
  witness: "2/1 9/3 1"

per-fish-unreachable-stops:
  base: bfs_per_fish.py
  bugs:
    - what: Stops looking at the other fish once one edible fish is unreachable.
      edits:
        "        if d == -1:\n            continue": "        if d == -1:\n            break"
  witness: "3/1 3 9/0 6 1/0 0 3"

per-fish-minus-one:
  base: bfs_per_fish.py
  bugs:
    - what: Takes the -1 of an unreachable fish for a distance.
      edits:
        "        if d == -1:\n            continue\n": ""
  witness: "2/6 1/9 6"

per-fish-manhattan:
  base: bfs_per_fish.py
  right_names: [straight-line-time + nearest-by-straight-line]
  bugs:
    - what: Checks that a fish is reachable but then uses the Manhattan distance.
      edits:
        "return dist[r][c]": "return abs(r - shark_r) + abs(c - shark_c)"
  witness: "3/9 0 0/3 0 0/1 0 0"

scan-inf-forty:
  base: dist_scan.cpp
  right_names: [no-fish-is-40]
  bugs:
    - what: Uses 40 as infinity, thinking no path in a 20 by 20 tank is that long.
      edits:
        "987654321": "40"
  witness: "9/9 0 0 0 0 0 0 0 0/3 3 3 3 0 0 0 0 0/0 0 0 0 0 0 0 0 0/0 3 3 3 3 3 3 3 3/\
    0 0 0 0 0 0 0 0 0/3 3 3 3 3 3 3 3 0/0 0 0 0 0 0 0 0 0/0 3 3 3 3 3 3 3 3/\
    0 0 0 0 0 0 0 0 1"

scan-start-stays:
  base: dist_scan.cpp
  right_names: [nine-left-on-board]
  bugs:
    - what: Leaves the 9 in the start cell.
      edits:
        "                a[i][j] = 0;\n": ""
  witness: "2/1 9/3 1"

scan-unreachable-counted:
  base: dist_scan.cpp
  bugs:
    - what: Does not skip unreached cells in the scan, so their -1 wins.
      edits:
        "                if (dist[x][y] == -1) continue;\n": ""
  witness: "2/6 1/9 6"

scan-bound-off-by-one:
  base: dist_scan.cpp
  bugs:
    - what: Lets the search step onto row N and column N.
      edits:
        "nx >= n || ny >= n": "nx > n || ny > n"
  witness: "2/6 1/9 6"

scan-column-major-and-start-stays:
  base: dist_scan.cpp
  right_names: [nine-left-on-board + tie-leftmost-before-topmost]
  bugs:
    - what: Scans column by column, so leftmost beats topmost.
      edits:
        "for (int x = 0; x < n; x++) {\n            for (int y = 0; y < n; y++)":
          "for (int y = 0; y < n; y++) {\n            for (int x = 0; x < n; x++)"
    - what: Leaves the 9 in the start cell.
      edits:
        "                a[i][j] = 0;\n": ""
  witness: "2/1 9/3 1"

struct-sort-distance-only:
  base: struct_sort.cpp
  bugs:
    - what: Sorts by distance only and trusts the direction order for ties.
      edits:
        "    if (a.d != b.d) return a.d < b.d;\n    if (a.r != b.r) return a.r < b.r;\n    return a.c < b.c;":
          "    return a.d < b.d;"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

struct-comparator-falls-through:
  base: struct_sort.cpp
  bugs:
    - what: The comparator calls a fish earlier if it is higher or further left.
      edits:
        "    if (a.r != b.r) return a.r < b.r;\n": "    if (a.r < b.r) return true;\n"
  witness: "3/0 0 1/0 0 1/0 1 9"

struct-eats-the-nine:
  base: struct_sort.cpp
  right_names: [eats-the-nine]
  bugs:
    - what: Keeps the start 9 as a passable cell, which becomes food once the shark is size 10.
      edits:
        "        sea[shark.r][shark.c] = 0;\n": ""
        "        total += shark.d;":
          "        sea[shark.r][shark.c] = 0;\n        total += shark.d;"
        "if (sea[nr][nc] > level)": "if (sea[nr][nc] != 9 && sea[nr][nc] > level)"
  witness: "7/1 2 5 3 5 0 2/4 2 1 3 5 2 5/2 6 3 4 1 4 0/5 1 1 3 3 3 3/2 2 9 2 5 4 4/\
    3 1 6 0 1 1 3/1 0 5 2 2 1 1"

struct-sort-skips-last:
  base: struct_sort.cpp
  bugs:
    - what: Leaves the last candidate out of the sort.
      edits:
        "fish.end(), cmp": "fish.end() - 1, cmp"
  witness: "4/0 9 0 0/0 0 0 0/4 0 2 0/1 0 1 0"

struct-column-typo-and-early-exit:
  base: struct_sort.cpp
  bugs:
    - what: Compares one fish's column with the other's row.
      edits:
        "a.c < b.c": "a.c < b.r"
    - what: Stops the search as soon as the cell being expanded has found a fish.
      edits:
        "while (!q.empty())": "while (!q.empty() && fish.empty())"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

priority-linked-list:
  base: PriorityShark.java
  right_names: [search-order-up-left-right-down]
  bugs:
    - what: Uses a plain queue and relies on the direction order for ties.
      edits:
        "new PriorityQueue<>()": "new LinkedList<>()"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

priority-tests-on-push:
  base: PriorityShark.java
  right_names: [eats-on-sight-from-heap]
  bugs:
    - what: Returns a fish when it is first seen as a neighbour instead of when it is polled.
      edits:
        "            if (map[cur.x][cur.y] != 0 && map[cur.x][cur.y] < size) return cur;\n": ""
        "                visited[nx][ny] = true;\n":
          "                if (map[nx][ny] != 0 && map[nx][ny] < size)\n                    return new Node(nx, ny, cur.dist + 1);\n                visited[nx][ny] = true;\n"
  witness: "4/9 2 0 1/2 2 0 0/1 0 1 0/0 1 1 1"

priority-marks-on-poll:
  base: PriorityShark.java
  bugs:
    - what: Marks cells visited only when polled, so the queue explodes in open water.
      edits:
        "                visited[nx][ny] = true;\n": ""
        "Node cur = q.poll();\n":
          "Node cur = q.poll();\n            visited[cur.x][cur.y] = true;\n"
  witness: "20/9 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1"

priority-rightmost-and-start-stays:
  base: PriorityShark.java
  right_names: [nine-left-on-board + tie-rightmost]
  bugs:
    - what: Orders columns backwards, so the rightmost fish wins a tie.
      edits:
        "return y - o.y;": "return o.y - y;"
    - what: Leaves the 9 in the map.
      edits:
        "                    map[i][j] = 0;\n": ""
  witness: "2/1 9/3 1"

best-left-overrides-top:
  base: RunningBest.java
  right_names:
    - tie-higher-or-further-left-up-down-left-right
    - tie-higher-or-further-left-up-left-down-right
  bugs:
    - what: Replaces the best fish by one further left even when that one is lower.
      edits:
        "(r == minR && c < minC)": "c < minC"
  witness: "3/0 0 1/0 0 1/0 1 9"

best-counts-sizes-and-left-overrides:
  base: RunningBest.java
  right_names:
    - grows-by-weight + tie-higher-or-further-left-up-down-left-right
    - grows-by-weight + tie-higher-or-further-left-up-left-down-right
  bugs:
    - what: Adds the size of the fish to the meal count instead of one.
      edits:
        "            arr[minR][minC] = 0;\n":
          "            eatCount += arr[minR][minC];\n            arr[minR][minC] = 0;\n"
        "            eatCount++;\n            if (eatCount == size)":
          "            if (eatCount >= size)"
    - what: Replaces the best fish by one further left even when that one is lower.
      edits:
        "(r == minR && c < minC)": "c < minC"
  witness: "3/0 0 1/0 0 1/0 1 9"

sorted-no-column-key-and-late-marking:
  base: sorted_bfs.py
  right_names: [tie-ignores-column]
  bugs:
    - what: Sorts by distance and row only, leaving the column to the search order.
      edits:
        "fish.sort()": "fish.sort(key=lambda f: (f[0], f[1]))"
    - what: Marks cells visited only when popped, so the queue explodes in open water.
      edits:
        "                visited[nx][ny] = True\n": ""
        "        for k in range(4):\n":
          "        visited[x][y] = True\n        for k in range(4):\n"
  witness: "4/0 9 0 0/0 0 0 0/4 0 2 0/1 0 1 0"

level-step-limit-and-row-only:
  base: level_bfs.py
  right_names: [no-fish-is-41 + tie-ignores-column]
  bugs:
    - what: Searches at most 40 steps, as if no path could be longer.
      edits:
        "while level:": "while level and steps < 40:"
    - what: Picks the topmost prey but not the leftmost of those.
      edits:
        "min(prey)": "min(prey, key=lambda p: p[0])"
  witness: "4/0 9 0 0/0 0 0 0/4 0 2 0/1 0 1 0"

per-fish-unreachable-stops-and-small-inf:
  base: bfs_per_fish.py
  bugs:
    - what: Stops looking at the other fish once one edible fish is unreachable.
      edits:
        "        if d == -1:\n            continue": "        if d == -1:\n            break"
    - what: Starts the best distance at 100, so fish that far away are missed.
      edits:
        "10**9": "100"
  witness: "3/1 3 9/0 6 1/0 0 3"

per-fish-waits-for-unreachable:
  base: bfs_per_fish.py
  right_names: [waits-for-unreachable-fish]
  bugs:
    - what: Loops while any smaller fish exists, so it never ends if that fish is walled off.
      edits:
        "while fishes:": "while any(space[r][c] < shark_size for r, c in fishes):"
        "    if best is None:\n        break": "    if best is None:\n        continue"
  witness: "2/6 1/9 6"

heap-append-and-late-marking:
  base: heap_search.py
  bugs:
    - what: Appends to the heap list instead of using heappush.
      edits:
        "heapq.heappush(heap, (d + 1, ny, nx))": "heap.append((d + 1, ny, nx))"
    - what: Marks cells only when they are popped, so the heap grows exponentially in open water.
      edits:
        "        visited[ny][nx] = True\n": ""
  witness: "4/0 0 0 0/9 3 0 0/3 1 1 1/1 0 0 1"

level-tie-by-text:
  base: level_bfs.py
  right_names: [tie-compared-as-text]
  bugs:
    - what: Compares the positions as text, so row or column 10 comes before 2.
      edits:
        "min(prey)": "min(prey, key=str)"
  witness: "11/0 0 0 0 0 0 0 0 0 0 0/0 0 0 9 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 1 0 0 0 0 0/0 0 0 0 0 0 0 0 1 0 0/0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0/0 1 0 0 1 0 0 1 0 0 1"

scan-unreachable-and-small-inf:
  base: dist_scan.cpp
  bugs:
    - what: Does not skip unreached cells in the scan, so their -1 wins.
      edits:
        "                if (dist[x][y] == -1) continue;\n": ""
    - what: Uses 99 as infinity, which a winding path can exceed.
      edits:
        "987654321": "99"
  witness: "2/6 1/9 6"

scan-char-distance-and-nine-eaten:
  base: dist_scan.cpp
  bugs:
    - what: Keeps distances in a char array, which overflows past 127.
      edits:
        "int dist[MAX][MAX];": "signed char dist[MAX][MAX];"
    - what: Lets the shark pass through the start 9 but never clears it, so size 10 eats it.
      edits:
        "                a[i][j] = 0;\n": ""
        "a[nx][ny] > sz": "(a[nx][ny] > sz && a[nx][ny] != 9)"
  witness: "7/1 2 5 3 5 0 2/4 2 1 3 5 2 5/2 6 3 4 1 4 0/5 1 1 3 3 3 3/2 2 9 2 5 4 4/\
    3 1 6 0 1 1 3/1 0 5 2 2 1 1"

struct-skips-last-and-late-marking:
  base: struct_sort.cpp
  bugs:
    - what: Leaves the last candidate out of the sort.
      edits:
        "fish.end(), cmp": "fish.end() - 1, cmp"
    - what: Marks cells visited only when popped, so the queue explodes in open water.
      edits:
        "            visited[nr][nc] = true;\n": ""
        "        q.pop();\n": "        q.pop();\n        visited[cur.r][cur.c] = true;\n"
  witness: "20/9 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1"

struct-rank-key-base-ten:
  base: struct_sort.cpp
  right_names: [tie-key-row-times-10]
  bugs:
    - what: Ranks tied fish by row * 10 + column, which breaks in tanks wider than 10.
      edits:
        "    if (a.r != b.r) return a.r < b.r;\n    return a.c < b.c;":
          "    return a.r * 10 + a.c < b.r * 10 + b.c;"
  witness: "13/0 0 0 0 0 0 0 0 0 0 0 0 1/0 1 0 0 0 0 0 9 0 0 0 0 0/0 1 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0 0 0 0/\
    0 0 0 0 0 0 0 0 0 0 0 0 0"

priority-nine-eaten-and-marks-on-poll:
  base: PriorityShark.java
  right_names: [eats-the-nine]
  bugs:
    - what: Makes the start 9 passable instead of clearing it, so a shark of size 10 eats it.
      edits:
        "                    map[i][j] = 0;\n": ""
        "map[nx][ny] > size": "(map[nx][ny] > size && map[nx][ny] != 9)"
    - what: Marks cells visited only when polled, so the queue explodes in open water.
      edits:
        "                visited[nx][ny] = true;\n": ""
        "Node cur = q.poll();\n":
          "Node cur = q.poll();\n            visited[cur.x][cur.y] = true;\n"
  witness: "7/1 2 5 3 5 0 2/4 2 1 3 5 2 5/2 6 3 4 1 4 0/5 1 1 3 3 3 3/2 2 9 2 5 4 4/\
    3 1 6 0 1 1 3/1 0 5 2 2 1 1"

best-no-column-and-small-limit:
  base: RunningBest.java
  right_names: [no-fish-is-40 + tie-ignores-column-up-down-left-right]
  bugs:
    - what: Breaks ties by row only and leaves the column to the search order.
      edits:
        "r < minR || (r == minR && c < minC)": "r < minR"
    - what: Starts the best distance at 40 instead of infinity.
      edits:
        "Integer.MAX_VALUE": "40"
  witness: "9/9 0 0 0 0 0 0 0 0/3 3 3 3 0 0 0 0 0/0 0 0 0 0 0 0 0 0/0 3 3 3 3 3 3 3 3/\
    0 0 0 0 0 0 0 0 0/3 3 3 3 3 3 3 3 0/0 0 0 0 0 0 0 0 0/0 3 3 3 3 3 3 3 3/\
    0 0 0 0 0 0 0 0 1"

best-row-zero-means-none:
  base: RunningBest.java
  bugs:
    - what: Takes a fish at the top left corner for the sign that none was found.
      edits:
        "            minR = -1;\n            minC = -1;\n":
          "            minR = 0;\n            minC = 0;\n"
        "if (minR == -1) break;": "if (minR == 0 && minC == 0) break;"
  witness: "2/1 9/0 0"

best-nine-follows-shark:
  base: RunningBest.java
  right_names: [eats-itself]
  bugs:
    - what:
        Writes a 9 at each meal and only lets the shark pass it, so at size 10 the trail is food.
      edits:
        "            arr[minR][minC] = 0;\n": "            arr[minR][minC] = 9;\n"
        "arr[r][c] > size": "(arr[r][c] > size && arr[r][c] != 9)"
  witness: "7/1 2 5 3 5 0 2/4 2 1 3 5 2 5/2 6 3 4 1 4 0/5 1 1 3 3 3 3/2 2 9 2 5 4 4/\
    3 1 6 0 1 1 3/1 0 5 2 2 1 1"
