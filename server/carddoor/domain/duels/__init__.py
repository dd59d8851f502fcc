"""Duels: two sides, the same three deals. Where one stands follows from games and dates."""
