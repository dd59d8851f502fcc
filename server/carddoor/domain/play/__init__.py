"""These rules deal, resume and finish games, and read them back."""
