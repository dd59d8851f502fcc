from dataclasses import dataclass

from carddoor.bus import Event


@dataclass(frozen=True)
class Said(Event):
    data: object
    about: int | None = None
