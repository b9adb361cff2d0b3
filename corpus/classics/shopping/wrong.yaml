# Model-written wrong programs, in the form that ../__init__.py describes.

looks-for-the-cheapest-each-time:
  kind: slow
  edits:
    "for price in sorted(prices):": "while prices:\n    price = min(prices)\n    prices.remove(price)"
  large_witness: "[[200000, '100000000.00']] + ['1.00'] * 200000"
never-spends-the-last-cent:
  kind: off by one
  edits:
    "price > left": "price >= left"
  witness: "1 2.50\n2.50\n"
cents-cut-off-a-float:
  kind: off by one
  edits:
    'int(text.replace(".", ""))': "int(float(text) * 100)"
  witness: "1 0.28\n0.29\n"
subtracts-floats:
  kind: missed edge
  edits:
    'int(text.replace(".", ""))': "float(text)"
  witness: "2 0.30\n0.10\n0.20\n"
silent-when-all-is-bought:
  kind: missed edge
  edits:
    "print(bought)": ""
    "break": "print(bought)\n        break"
  witness: "1 5.00\n1.00\n"
