"""A game on a session's table, and where its cards come from."""
