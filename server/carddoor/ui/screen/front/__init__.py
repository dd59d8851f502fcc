"""Shows the front page on the full screen."""
