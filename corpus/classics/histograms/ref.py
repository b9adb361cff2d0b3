"""Model-written."""


def largest(heights):
    best = 0
    stack = []
    for at, height in enumerate([*heights, 0]):
        start = at
        while stack and stack[-1][1] >= height:
            start, top = stack.pop()
            best = max(best, top * (at - start))
        stack.append((start, height))
    return best


while True:
    n, *heights = map(int, input().split())
    if n == 0:
        break
    print(largest(heights))
