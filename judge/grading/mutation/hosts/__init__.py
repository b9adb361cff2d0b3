"""What runs inside the sandbox, beside an instrumented reference. `runs.py` is the other end."""
