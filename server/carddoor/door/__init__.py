"""Drop files, and play on standard input and output."""
