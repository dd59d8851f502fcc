"""Bytes into keys, and keys into a line of text."""
