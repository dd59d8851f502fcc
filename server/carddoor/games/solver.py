"""The TriPeaks solver, under the name that it was released with."""

from carddoor.games.tripeaks.solver import *  # noqa: F403
