"""The same visit as plain lines, for screen readers and dumb terminals."""
