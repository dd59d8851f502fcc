"""Pages are made of these parts."""
