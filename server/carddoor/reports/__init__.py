"""Standings as bulletins, in each format."""
