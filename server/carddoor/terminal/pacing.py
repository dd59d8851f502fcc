"""How fast a caller may go, and how long a screen waits. Times are in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pacing:
    # Room to paste the longest public key several times, and for thirty times a held key's rate.
    input_burst: int = 32 * 1024  # bytes, and also the most keys that may wait their turn
    input_rate: int = 1024  # bytes a second

    # Changes of screen and typed commands cost far more than moves do, so a script's are slowed.
    request_burst: int = 300
    request_rate: int = 20  # a second

    redraw_gap: float = 0.1  # between paints from blank, however fast the window is dragged
    slow: float = 0.5  # of waiting, before the caller is told of it

    slow_backlog: int = 2048  # bytes still on their way, a few moves' worth, that mark a slow line
    slow_for: float = 20  # that the mark lasts
    effect_bytes: int = 4  # for each cell of the window; an effect that has sent more ends there


USUAL = Pacing()
