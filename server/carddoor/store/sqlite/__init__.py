"""What is particular to SQLite: one file in the data directory, with one writer at a time."""
