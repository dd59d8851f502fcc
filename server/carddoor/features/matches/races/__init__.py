"""The race format: a room whose seats play one deal together, round after round."""
