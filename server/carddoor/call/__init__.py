"""One call, however it came in: its node, time limits, notices and ending."""
