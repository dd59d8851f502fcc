"""These modules sign callers up and in, and look after a player's ways in."""
