"""The board's rules, as synchronous functions over one transaction."""
