"""TriPeaks: clear three peaks, a rank up or down at a time."""
