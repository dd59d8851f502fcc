"""What a game needs if its players share one table."""
