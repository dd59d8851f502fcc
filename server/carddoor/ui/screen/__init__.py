"""These pages make up the full screen."""
