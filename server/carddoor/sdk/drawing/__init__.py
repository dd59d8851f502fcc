"""This package draws cards, piles of cards, and effects."""
