"""Ways in. Each yields a connection and a caller, and no more."""
