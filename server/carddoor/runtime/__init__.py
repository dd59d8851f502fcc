"""Running calls, however they came in: processes, admission, nodes and time limits."""
