"""Finds where a web link leads. Each address stands for a command, as typed after `ssh HOST`."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from carddoor.domain.play import codes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.hooks import CallHook
from carddoor.sdk import words


class Landing(NamedTuple):
    command: str
    title: str  # this and the description are what a chat shows of the link
    description: str


Finder: TypeAlias = Callable[[Transaction, str, str], Landing]

# Each answer is the KIND of the addresses /KIND/NAME, and a function that is given NAME and the
# visitor's network address. It changes nothing, and raises Refusal if there is no such place.
LANDINGS = CallHook[tuple[str, Finder]]()


def find(tx: Transaction, kind: str | None, name: str, visitor: str) -> Landing:
    """Describes the address /KIND/NAME, or with no kind the front page, or else refuses."""
    if not kind:
        titles = words.series([game.title for game in tx.settings.games] or ["cards"])
        return Landing("", tx.settings.board_name, f"Play {titles}, with no sign-up.")
    if finder := {"play": _table, "d": _shared_deal, **dict(LANDINGS)}.get(kind):
        return finder(tx, name, visitor)
    raise Refusal("There is nothing at this address.")


def _table(tx: Transaction, name: str, visitor: str) -> Landing:
    shared = {game.key: game for game in tx.settings.tables}
    game = shared.get(name.lower()) or tx.settings.offered(name.lower())
    board = tx.settings.board_name
    return Landing(game.key, f"Play {game.title}", f"A table at {board}, with no sign-up.")


def _shared_deal(tx: Transaction, code: str, visitor: str) -> Landing:
    found = codes.find(tx, code)
    game, rival = tx.settings.offered(found.game), found.rival
    title = f"A deal of {game.title}"
    if rival:
        title = f"Can you beat {rival.name}'s {rival.score:,} at {game.title}?"
    about = f"Play the very same cards at {tx.settings.board_name}, with no sign-up."
    return Landing(f"practice {game.key} {code}", title, about)
