"""Text mode says everything in plain lines, for screen readers and dumb terminals."""
