"""Hearts, for four seats."""
