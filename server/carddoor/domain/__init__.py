"""The board's rules are synchronous functions over one transaction."""
