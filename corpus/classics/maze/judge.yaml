# In a maze of floor (.) and walls (#), print the fewest steps up, down, left or right that lead from
# S to E, or -1 if there is no way.
# Model-written.
name: Maze
time_limit: 1
reference: ref.py
input: |
  N M
  N lines: G
constraints: |
  1 <= N, M <= 500
  G is a word of . # S E
  len(G) = M
  count(G, S) = 1
  count(G, E) = 1
