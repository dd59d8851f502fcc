"""Who is on, watching them, and the news since a player's last call."""
