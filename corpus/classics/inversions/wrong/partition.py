"""Model-written."""


def inversions(values):
    if not values:
        return 0
    smaller, larger, count = [], [], 0
    for value in values[1:]:
        if value < values[0]:
            smaller.append(value)
            count += len(larger) + 1
        else:
            larger.append(value)
    return count + inversions(smaller) + inversions(larger)


input()
print(inversions(list(map(int, input().split()))))
