"""Cribbage, for two seats."""
