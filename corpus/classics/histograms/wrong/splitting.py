"""Model-written."""


def largest(heights):
    if not heights:
        return 0
    at = heights.index(min(heights))
    return max(heights[at] * len(heights), largest(heights[:at]), largest(heights[at + 1 :]))


while True:
    n, *heights = map(int, input().split())
    if n == 0:
        break
    print(largest(heights))
