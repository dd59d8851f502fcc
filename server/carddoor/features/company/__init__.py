"""Shows who is on, lets callers watch them, and tells the news since a player's last call."""
