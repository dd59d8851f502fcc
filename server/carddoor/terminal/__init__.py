"""Keys in, cells out. Knows no cards and no database."""
