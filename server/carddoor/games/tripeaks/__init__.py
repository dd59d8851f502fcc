"""In TriPeaks the player clears three peaks, going one rank up or down at a time."""
