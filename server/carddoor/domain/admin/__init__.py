"""These rules are for what a sysop does to a board, and for its upkeep."""
