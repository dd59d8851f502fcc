"""Cards, what all rules have in common, the catalog, and a folder for each built-in game."""
