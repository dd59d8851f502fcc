"""What a sysop does to a board, and its upkeep."""
