"""Sheets in each format."""
