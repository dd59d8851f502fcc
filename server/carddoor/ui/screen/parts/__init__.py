"""Things that pages are made of."""
