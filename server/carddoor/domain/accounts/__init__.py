"""Who a player is, and how they prove it."""
