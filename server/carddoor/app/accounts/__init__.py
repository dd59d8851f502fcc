"""Signing up and signing in, and a player's ways in."""
