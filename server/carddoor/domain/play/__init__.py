"""Dealing, resuming and finishing games, and reading them back."""
