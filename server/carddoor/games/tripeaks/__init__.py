"""TriPeaks: clear three peaks, a rank up or down at a time."""

from carddoor.games.tripeaks.rules import *  # noqa: F403
