"""These rules record which processes run and who is on their nodes."""
