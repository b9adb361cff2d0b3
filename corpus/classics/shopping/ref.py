"""Model-written."""

import sys


def cents(text):
    return int(text.replace(".", ""))


n, budget = input().split()
left = cents(budget)
prices = [cents(sys.stdin.readline()) for _ in range(int(n))]
bought = 0
for price in sorted(prices):
    if price > left:
        break
    left -= price
    bought += 1
print(bought)
