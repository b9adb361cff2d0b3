# Model-written wrong programs, in the form that ../__init__.py describes.

tries-each-length-from-the-average-down:
  kind: slow
  edits:
    "while (low <= high) {": "high = Arrays.stream(cables).asLongStream().sum() / k;\n        while (low <= high) {"
    "(low + high) / 2": "high"
  large_witness: "[[1000, 1001]] + [2 * 10**9] * 1000"
bounds-in-ints:
  kind: overflowing
  edits:
    "long low": "int low"
    "long middle": "int middle"
  witness: "1 1\n2000000000\n"
pieces-counted-in-an-int:
  kind: overflowing
  edits:
    "long pieces": "int pieces"
  witness: "2 1000000000\n1610612736\n600000000\n"
never-tries-the-longest-cable:
  kind: off by one
  edits:
    "low <= high": "low < high"
    "high = middle - 1": "high = middle"
    "println(high)": "println(low - 1)"
  witness: "2 2\n10\n10\n"
search-starts-at-0:
  kind: off by one
  edits:
    "low = 1,": "low = 0,"
  witness: "1 1\n1\n"
no-longer-than-the-shortest-cable:
  kind: missed edge
  edits:
    ".max()": ".min()"
  witness: "2 2\n100\n1\n"
