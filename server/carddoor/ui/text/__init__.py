"""Plain lines, for screen readers and dumb terminals."""
