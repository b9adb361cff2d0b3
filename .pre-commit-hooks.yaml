- id: judge-check
  name: judge check
  description: Judge the solutions that are about to be committed.
  entry: judge check
  language: python
  # Sources only: a commit of nothing but notes has no solutions, which `check` takes for an error.
  # The judge passes over those that are not submissions.
  files: '(?i)\.(java|kt|py|c|cpp|cc|cxx|c\+\+|js|cjs|mjs|rs|go|cs|rb|swift)$'
  # With no type required, a symbolic link gets through to be refused.
  types: []
  # The judge uses all cores itself.
  require_serial: true
