"""Badges, and the player's card that shows them. A badge follows from stored games."""
