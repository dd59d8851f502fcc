"""A player's say over their own data: exporting it, deleting it, and forgotten addresses."""
