"""These modules draw sheets in each format."""
