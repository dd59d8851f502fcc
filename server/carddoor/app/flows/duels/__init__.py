"""The flows of duels: the lobby, playing one, and going over it."""
