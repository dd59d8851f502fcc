"""These modules hold a game on a session's table, and find its cards."""
