"""The front page on the full screen."""
