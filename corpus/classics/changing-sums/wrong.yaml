# Model-written wrong programs, in the form that ../__init__.py describes.

adds-up-each-range:
  kind: slow
  edits:
    "prefix(y) - prefix(x - 1)": "accumulate(a.begin() + x, a.begin() + y + 1, 0LL)"
  large_witness: "[[200000, 200000], [1] * 200000] + [[2, 1, 200000]] * 200000"
mends-prefix-sums-at-each-change:
  kind: slow
  edits:
    "i += i & -i": "i++"
    "for (int i = at; i > 0; i -= i & -i) sum += tree[i];": "sum = tree[at];"
    "add(i, a[i]);": "tree[i] = tree[i - 1] + a[i];"
  large_witness: "[[200000, 200000], [1] * 200000] + [[1, 1, x] for x in range(200000)]"
tree-of-ints:
  kind: overflowing
  edits:
    "vector<long long> tree;": "vector<int> tree;"
  witness: "4 1\n1000000000 1000000000 1000000000 1000000000\n2 1 4\n"
change-stops-short-of-n:
  kind: off by one
  edits:
    "for (int i = at; i <= n; i += i & -i) tree[i] += change;": "int i = at; do { tree[i] += change; i += i & -i; } while (i < n);"
  witness: "2 1\n1 2\n2 1 2\n"
new-value-not-stored:
  kind: missed edge
  edits:
    "a[x] = y;": ""
  witness: "1 3\n1\n1 1 2\n1 1 3\n2 1 1\n"
