"""Cards, piles of them, and effects."""
