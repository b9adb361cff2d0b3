# Model-written wrong programs, in the form that ../__init__.py describes.

multiplies-b-times:
  kind: slow
  edits:
    "if (b % 2 == 1) ": ""
    "a = a * a % m;": ""
    "b /= 2;": "b--;"
  witness: "3 1000000000000000000 1000000007\n"
base-not-reduced:
  kind: overflowing
  edits:
    "a %= m;": ""
  witness: "1000000000000000000 2 1000000007\n"
exponent-passed-as-int:
  kind: overflowing
  edits:
    "long long a, long long b,": "long long a, int b,"
  witness: "3 4294967296 1000000007\n"
counts-bits-with-log2:
  kind: off by one
  edits:
    "while (b > 0) {": "for (int bits = b ? ceil(log2(b)) : 0; bits > 0; bits--) {"
  witness: "3 8 1000\n"
result-starts-at-1:
  kind: missed edge
  edits:
    "result = 1 % m;": "result = 1;"
  witness: "5 0 1\n"
