"""A call that a BBS hands over."""
