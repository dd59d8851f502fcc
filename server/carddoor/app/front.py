"""Features put these items on the front page, through the hooks at the end."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from carddoor.bus import Event
from carddoor.domain.transaction import Transaction
from carddoor.hooks import CallHook

if TYPE_CHECKING:
    from carddoor.app.port import UI

Flow: TypeAlias = Callable[["UI"], Awaitable[object]]

# These are the places of the things for today. One key goes to the first that is undone.
SOMEBODY_WAITS, KEPT, DAILY, EVENTS, GAMES_LEFT = 10, 20, 30, 40, 50


class ForToday(NamedTuple):
    """This is one line of what there is for a caller today."""

    place: int
    text: str  # It names the thing in a few words, such as "Duel with ann".
    state: str = ""  # It says how the thing stands, such as "your turn" or "3rd of 17".
    flow: Flow | None = None
    is_undone: bool = False
    # The game with this key shows `mark`, of ten columns at most, under its picture.
    game: str = ""
    mark: str = ""
    briefs: tuple[tuple[str, str], ...] = ()  # Each is a shorter text and state, tried in turn.
    aside: str = ""  # Where the line has no room at all, the list's heading says this.
    account_id: int | None = None  # Those who ignore this player are not shown the line.


class Sighting(NamedTuple):
    """This is one line of who is here. It is hidden from those who ignore its player."""

    heading: Literal["On now", "Wall", "Last here", "Leading"]
    who: str
    text: str
    account_id: int | None = None
    call_id: int | None = None  # A caller is not shown their own call.
    in_all: int = 0  # This counts the callers on, of whom only a few need be sighted.


class Headline(NamedTuple):
    """This sentence stands above all else, as the sysop's announcement does."""

    text: str


class Tile(NamedTuple):
    """This is something to play, which is shown as a picture after the solitaires."""

    title: str
    flow: Flow
    picture: tuple[str, ...]  # It is written as `View.picture` is.
    status: str = ""  # Ten columns of it are always shown.
    key: str = ""  # A letter must be that of a MAIN_MENU entry. With none, the tile gets a number.
    lone_title: str = ""  # It replaces the title where there is room for it, but not for a status.


FrontItem: TypeAlias = ForToday | Sighting | Headline | Tile

# An answer is read every few seconds, once for all the callers of a process.
FOR_ALL = CallHook[Callable[[Transaction], Iterable[FrontItem]]]()
# Each answer is a kind of event after which FOR_ALL is read at once, such as a removal.
OUTDATED_BY = CallHook[type[Event]]()
# An answer is given the caller's account, or None for a guest. It is read whenever they come to the
# front page, so it should cost a query or two, each a module's constant.
FOR_ONE = CallHook[Callable[[Transaction, int | None], Iterable[FrontItem]]]()
