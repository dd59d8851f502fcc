"""Reports turn the standings into sheets, and sheets into bulletins of each format."""
