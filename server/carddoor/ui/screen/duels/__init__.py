"""Duels on the full screen."""
