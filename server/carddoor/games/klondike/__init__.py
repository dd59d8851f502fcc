"""Klondike: turn up the face-down cards, with a stock drawn one or three at a time."""
