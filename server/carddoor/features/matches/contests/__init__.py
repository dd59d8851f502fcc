"""The contest format: everybody plays the same sealed deals, at any hour, for matchpoints."""
