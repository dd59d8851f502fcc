"""The flows in which callers meet each other."""
