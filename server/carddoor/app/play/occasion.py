"""An occasion is what a game is played for. It is all that differs between the modes' seats."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from carddoor.app.requests import Choice, TableKind
from carddoor.app.session import Session
from carddoor.domain.play.codes import Rival
from carddoor.domain.scores import results
from carddoor.domain.scores.progress import Progress
from carddoor.games.rules import AnyPlay, Ending
from carddoor.hooks import CallHook
from carddoor.store.schema import Mode

if TYPE_CHECKING:
    from carddoor.app.play.seat import Seat


class Occasion:
    """As it stands, this is a scored game. Any other mode overrides what it does otherwise."""

    mode = Mode.SCORED
    doing = "Playing {}"  # in the who list, with the game's title
    purpose = "for points"
    resigned = "You ended the {} and kept its points."
    scores: TableKind = "top-ten"  # the table that S shows
    no_next = ""  # why N deals no other game, if it does not
    goes_on = False  # the game is one of a series, so ending it is not leaving
    to_beat: Rival | None = None  # on a shared deal
    # Each is given the display or the dialogue, and the seat. It makes the table's parts for that
    # mode of the UI, where they are not the plain `ScreenParts` or `SpokenParts`.
    on_screen: Callable[..., Any] | None = None
    in_text: Callable[..., Any] | None = None

    def wants_winnable(self, session: Session) -> bool:
        return False

    def extras(self) -> Sequence[Choice]:
        """Gives commands of its own. The screen takes each one's key, and text mode its label."""
        return ()

    def check(self) -> None:
        """Raises Refusal if no move may be made just now."""

    def moved(self, play: AnyPlay) -> None:
        """Runs after each move that does not end the game."""

    async def store_end(
        self, seat: "Seat", play: AnyPlay, ending: Ending
    ) -> tuple[Ending, Progress | None]:
        """Commits the game's end. Gives how it ended, and where that leaves a scored player."""
        session = seat.session
        end = (session.holder, seat.table, play, ending)
        return ending, await session.db.write_with_moves(results.finish, *end)

    def leaving(self, seat: "Seat") -> str:
        """Says what Enter would do, when the player is asked whether to leave."""
        if not seat.can_be_kept:
            return f"leaves this {seat.game.unit} for good"
        return f"keeps this {seat.game.unit} for later{'' if seat.is_practice else ' today'}"

    def fate(self, seat: "Seat") -> str:
        """Says what has become of a game that was left."""
        if seat.can_be_kept:
            return f"Your {seat.game.unit} is kept."
        return f"Its day has ended, so your {seat.game.unit} is over. Its points count."

    def afterwards(self, seat: "Seat") -> str:
        """Says what can be typed in text mode once the game is over."""
        unit = seat.game.unit
        return f"N deals the next {unit}, G goes over this one, C shares it, S scores, X leaves."


class Practice(Occasion):
    mode, doing, purpose, resigned = Mode.PRACTICE, "Practising {}", "practice", "You ended the {}."

    def __init__(self, to_beat: Rival | None = None) -> None:
        self.to_beat = to_beat

    def wants_winnable(self, session: Session) -> bool:
        return session.preferences.winnable_practice


# A feature answers with the occasion of a mode in which all games have the same one.
OCCASIONS = CallHook[Occasion]()


def of_mode(mode: Mode) -> Occasion:
    return next(each for each in (Occasion(), Practice(), *OCCASIONS) if each.mode is mode)
