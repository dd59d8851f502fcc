"""How much a run does. The defaults are the sizes that the targets speak of."""

from dataclasses import dataclass

from carddoor.config.limits import Limits


@dataclass(frozen=True)
class Plan:
    players: int = 1000
    seconds: int = 20
    runs: int = 3  # of whatever gives a ratio
    pairs: int = 5  # of runs, one of the release and one of the working tree
    long_seconds: int = 600
    idle_seconds: int = Limits().keepalive
    house_seconds: int = 900
    logins: int = 1000
    games: int = 1_000_000
    starts: int = 9
    deals: int = 1500
    tables: int = 100
    hands: int = 2000
    load_core: int = 0
    server_core: int = 0


FULL = Plan()
