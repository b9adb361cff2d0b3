# Model-written wrong programs, in the form that ../__init__.py describes.

compares-at-each-place:
  kind: slow
  file: wrong/each_place.cpp
  large_witness: "['a' * 500000, 'a' * 250000]"
unsigned-difference-of-lengths:
  kind: overflowing
  edits:
    "for (int i = 0, j = 0; i < n; i++) {": "for (size_t i = 0, j = 0; i - j <= text.size() - word.size(); i++) {"
  witness: "ab\nabc\n"
match-noticed-a-letter-late:
  kind: off by one
  edits:
    "        if (j == m) {\n            count++;\n            j = border[m - 1];\n        }\n": ""
    "while (j > 0 &&": "if (j == m) count++, j = border[m - 1];\n        while (j > 0 &&"
  witness: "xab\nab\n"
starts-afresh-after-a-match:
  kind: missed edge
  edits:
    "j = border[m - 1];": "j = 0;"
  witness: "ababa\naba\n"
table-falls-back-to-0:
  kind: missed edge
  edits:
    "k = border[k - 1];": "k = 0;"
  witness: "aabaaabaaa\naabaaa\n"
