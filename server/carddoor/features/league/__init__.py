"""Member boards compete in a league."""
