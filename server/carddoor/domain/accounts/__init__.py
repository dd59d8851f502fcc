"""These rules say who a player is, and how they prove it."""
