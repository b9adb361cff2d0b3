# Model-written wrong programs, in the form that ../__init__.py describes.

climbs-from-each-employee:
  kind: slow
  edits:
    "under[boss[employee]] += under[employee] + 1": "while employee > 1:\n        employee = boss[employee]\n        under[employee] += 1"
  large_witness: "[200000, range(1, 200000)]"
copies-the-staff-list-at-each-addition:
  kind: slow
  file: wrong/recursive.py
  edits:
    "staff[boss].append(employee)": "staff[boss] = staff[boss] + [employee]"
  large_witness: "[200000, [1] * 199999]"
list-of-200000-counted-from-1:
  kind: off by one
  edits:
    "[0] * (n + 1)": "[0] * 200000"
    "under[1:]": "under[1 : n + 1]"
  large_witness: "[200000, [1] * 199999]"
recursion-limit-of-100000:
  kind: too deep
  file: wrong/recursive.py
  edits:
    "10**6": "10**5"
  large_witness: "[150000, range(1, 150000)]"
