"""Badges. None is awarded: they follow from stored games, duels and standings."""
