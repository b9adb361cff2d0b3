# Model-written wrong programs, in the form that ../__init__.py describes.

tries-every-stretch:
  kind: slow
  edits:
    "ending = Math.max(ending + a[i], a[i]);": "ending = 0;"
    "best = Math.max(best, ending);": "for (int j = i; j < n; j++) best = Math.max(best, ending += a[j]);"
  large_witness: "[1, 200000, [rng.randint(-9, 9) for _ in range(200000)]]"
largest-array-for-each-test:
  kind: slow
  edits:
    "new long[n]": "new long[200001]"
  large_witness: "[200000] + [1, 5] * 200000"
running-sum-in-an-int:
  kind: overflowing
  edits:
    "long[] a = new long[n];": "int[] a = new int[n];"
    "long ending": "int ending"
  witness: "1\n3\n1000000000 1000000000 1000000000\n"
first-number-alone-never-counts:
  kind: off by one
  edits:
    "long ending = 0;\n            for (int i = 0;": "long ending = a[0];\n            for (int i = 1;"
    "long best = a[0];": "long best = Long.MIN_VALUE;"
  witness: "1\n2\n5 -1\n"
best-starts-at-0:
  kind: missed edge
  edits:
    "long best = a[0];": "long best = 0;"
  witness: "1\n2\n-3 -1\n"
running-sum-kept-between-tests:
  kind: missed edge
  edits:
    "long ending = 0;": ""
    "int tests = nextInt();": "int tests = nextInt();\n        long ending = 0;"
  witness: "2\n1\n5\n1\n5\n"
