"""Seasons, and the standings that follow from their games."""
