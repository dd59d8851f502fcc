"""What every format's pages share on the full screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, cast

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.play.seat import Seat
from carddoor.app.requests import Aside, Choice
from carddoor.features.matches.following import HURRY, FollowedMatch, clock
from carddoor.features.matches.table import MatchDeal
from carddoor.features.talk.chat import Chat, speaker
from carddoor.plaintext import printable
from carddoor.sdk import widgets
from carddoor.sdk.drawing.pictures import enlarged, picture
from carddoor.sdk.look import Area, Look, ink_of
from carddoor.sdk.widgets import BACK, Hint
from carddoor.terminal.cells import Patch
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts.around_table import ScreenParts
from carddoor.ui.screen.parts.side import Block, PanelLine

Choices: TypeAlias = Callable[[], Sequence[Choice]]  # they change with the match

_FIGURES = "0123-"
_PIXELS = """
    .aa. ..a. aaa. aaa. ....
    a..a .aa. ...a ...a ....
    a..a ..a. .aa. .aa. .aa.
    a..a ..a. a... ...a ....
    .aa. .aaa aaaa aaa. ....
"""


@lru_cache(maxsize=256)
def large(look: Look, area: Area, text: str) -> Patch:
    glyphs = [row.split() for row in _PIXELS.strip().splitlines()]
    pixels = [".".join(row[_FIGURES.index(each)] for each in text) for row in glyphs]
    pixels = list(enlarged([*pixels, "." * len(pixels[0])], area.rows // 3))
    rows = picture(pixels, {"a": ink_of(look.dark.accent)}, look.dark.paper)
    x, y, _, _ = area.centred(len(pixels[0]), len(rows))
    return Patch(x, y, rows)


def brief_name(name: str) -> str:
    """Where there is little room, the house goes by its level."""
    if name.startswith("The house ("):
        return name.removeprefix("The house (").removesuffix(")").title()
    return printable(name)


class ChoicePage(Page[Choice | Aside | None]):
    """Its key bar offers choices that may change while it is on show."""

    def __init__(self, display: Display, choices: Choices) -> None:
        super().__init__(display)
        self._choices = choices

    @property
    def takes_keys(self) -> bool:
        return True

    def more_hints(self) -> list[Hint]:
        return [Hint("/", "talk")] * bool(self.session.state(Chat).circle and speaker(self.session))

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        hints = [Hint(each.key, each.label.lower(), brief=each.detail) for each in self._choices()]
        hints += self.more_hints()
        if sum(len(hint.name + hint.does) + 3 for hint in (*hints, BACK)) > look.columns:
            hints = [hint._replace(does=hint.brief or hint.does) for hint in hints]
        return widgets.key_bar(look, (*hints, BACK) if self.takes_keys else ())

    @on(ANY_KEY)
    def _press(self, key: KeyPress) -> None:
        name = "Enter" if key.key is Keys.Enter else key.key.upper()
        if not self.takes_keys:
            return
        if choice := next((each for each in self._choices() if each.key == name), None):
            self.close(choice)
        elif name in ("ESCAPE", "X", "Q", "/"):
            self.close(Aside() if name == "/" else None)
        else:
            self.unknown_key(key)


class MatchPage(ChoicePage):
    """It shows a match without its cards."""

    def __init__(self, display: Display, match: FollowedMatch[Any], choices: Choices) -> None:
        super().__init__(display, choices)
        self.match, self.title = match, match.latest.mode

    @property
    def takes_keys(self) -> bool:
        """A key that comes during the count was meant for whatever the count has interrupted."""
        return not self.match.count

    def subtitle(self) -> str:
        return str(self.match.latest.game_title)


class MatchParts(ScreenParts):
    """These are the parts of a table that has a clock, and other seats to beat."""

    def __init__(self, display: Display, seat: Seat) -> None:
        super().__init__(display, seat)
        self.deal, game = cast(MatchDeal, seat.occasion), seat.game
        self.match, self.number = self.deal.match, self.deal.number
        self.to_clear = game.progress(game.start(seat.play.deal)) if game.progress else None

    async def refresh(self) -> None:
        """The match is followed already, and the season's leaders are not shown."""

    def clock(self) -> int | None:
        is_running = self.match.latest.live and self.seat.in_play
        return self.match.seconds_until(self.deal.closes_at) if is_running else None

    def with_time(self, title: str) -> str:
        seconds = self.clock() if self.seat.in_play else None
        return title if seconds is None else f"{title} · {clock(seconds)}"

    def time_left(self) -> tuple[Block, ...]:
        if (seconds := self.clock()) is None or not self.seat.in_play:
            return ()
        bar = (seconds, 60 * self.match.latest.minutes)
        line = PanelLine(
            value=clock(seconds), bar=bar, tone="accent" if seconds <= HURRY else "plain"
        )
        return (Block("Time left", (line,)),)

    def is_victory(self) -> bool:
        """Clearing the table is no win until all the others are known to have done worse."""
        mark = self.match.turn(self.match.near, self.number).mark
        return super().is_victory() and mark == len(self.match.others)
