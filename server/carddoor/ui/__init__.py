"""A flow is shown on the full screen or in text mode, and neither of them decides anything."""
