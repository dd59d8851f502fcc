"""The TriPeaks review, under the name that it was released with."""

from carddoor.games.tripeaks.review import *  # noqa: F403
