# Model-written wrong programs, in the form that ../__init__.py describes.

checks-every-pair-after-each-group:
  kind: slow
  edits:
    "if (team[v] == team[u]) return false;": ""
    "return true;": "for (int u = 1; u < team.length; u++) for (int v : rivals.get(u)) if (team[u] != 0 && team[u] == team[v]) return false;\n        return true;"
  large_witness: "[[200000, 1], [1, 2]]"
recursive-search:
  kind: too deep
  file: wrong/recursive.py
  large_witness: "[[2000, 1999]] + [[v, v + 1] for v in range(1, 2000)]"
searches-from-player-1-alone:
  kind: missed edge
  edits:
    "start <= n;": "start <= 1;"
  witness: "4 3\n2 3\n3 4\n2 4\n"
last-group-decides:
  kind: missed edge
  edits:
    "possible &= split": "possible = split"
  witness: "4 3\n1 2\n2 3\n1 3\n"
rivalry-stored-one-way:
  kind: missed edge
  edits:
    "rivals.get(v).add(u);": ""
  witness: "2 1\n2 1\n"
