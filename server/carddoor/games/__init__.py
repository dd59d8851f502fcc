"""This package holds the cards, what all rules share, the catalog, and each built-in game."""
