"""The menu."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app import remarks
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec, widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import Hint, Note
from carddoor.terminal.cells import Cells, Patch, label
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen import art, menu_view
from carddoor.ui.screen.account import show_account
from carddoor.ui.screen.choices import Choice
from carddoor.ui.screen.company import show_who
from carddoor.ui.screen.games_list import show_games
from carddoor.ui.screen.help import BoardHelp
from carddoor.ui.screen.joining import join
from carddoor.ui.screen.menu_view import GRID_COLUMNS
from carddoor.ui.screen.options import Options
from carddoor.ui.screen.page import Page, Room
from carddoor.ui.screen.playing import choose_makeup_day, play, retry
from carddoor.ui.screen.scores import show_scores
from carddoor.ui.screen.side_tables import DailyDeal, Learn, Practice

BANNER_ROWS = 7  # taller art is shown by itself first

_STEPS = {Keys.Left: -1, Keys.Right: 1, Keys.Up: -GRID_COLUMNS, Keys.Down: GRID_COLUMNS}


async def show_menu(room: Room) -> None:
    picture = await room.session.services.picture("MAIN")
    banner = art.rows_of(picture) if picture else ()
    if len(banner) > BANNER_ROWS:
        await room.show(art.ArtScreen(room, banner, ""))
        banner = ()
    await room.session.refresh_overviews()
    with room.session.doing("At the menu"):
        await room.show(_Menu(room, banner))


class _Menu(Page[None]):
    def __init__(self, room: Room, banner: tuple[Cells, ...]) -> None:
        super().__init__(room)
        self._banner = banner
        self._games = list(GAMES.values())
        self._last_game = self._games[0]
        self._cursor: int | None = None  # nowhere at first, so that a held Enter deals nothing

    def _choices(self) -> list[Choice]:
        room = self.room

        def page(kind: Callable[[Room], Page[None]]) -> Callable[[], Awaitable[None]]:
            return lambda: room.show(kind(room))

        entries: list[tuple[str, str, Callable[[], Awaitable[None]]]] = [
            *((game.title[0], game.title, partial(self._play, game)) for game in self._games),
            ("D", "Daily deal", page(DailyDeal)),
            ("P", "Practice", page(Practice)),
            ("L", "Learn", page(Learn)),
            ("S", "Scores", self._scores),
            ("G", "My games", self._my_games),
            ("W", "Who is on", partial(show_who, room)),
            ("A", "Account", partial(show_account, room))
            if self.session.player
            else ("J", "Join", partial(join, room)),
            ("O", "Options", page(Options)),
            ("H", "Help", page(BoardHelp)),
        ]
        return [Choice(key, name, "", partial(self._go, act)) for key, name, act in entries]

    def ground(self, look: Look) -> Pens:
        return look.night

    def heading(self, look: Look) -> Iterable[Patch]:
        session = self.session
        times = f"Time in {session.time_in:%H:%M}" + (
            f" · out {session.time_out:%H:%M}" if session.time_out else ""
        )
        if look.compact:
            bar = widgets.title_bar(look, session.settings.board_name[:20], "", self.whereabouts())
            return bar, label(1, 14, times, look.night.muted)
        return (
            *art.drawn(self._banner),
            label(
                2,
                7,
                f"{session.settings.board_name[:24]} · {self.whereabouts()}",
                look.night.text,
                50,
            ),
            label(52, 7, times, look.night.muted, 26, "right"),
        )

    def body(self, look: Look) -> Iterable[Patch]:
        for slot, game in enumerate(self._games):
            yield from menu_view.game_panel(look, self.session, game, slot, slot == self._cursor)
        in_grid = None if self._cursor is None else self._cursor - len(self._games)
        yield from menu_view.grid(look, self._choices()[len(self._games) :], in_grid)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        make_up = [Hint("M", "make up a day")] if self._to_make_up() else []
        hints = (Hint("T B", "play"), Hint("←↑↓→ Enter", "choose"), *make_up, Hint("Q", "goodbye"))
        return widgets.key_bar(look, hints)

    def notes(self) -> tuple[Note, ...]:
        if self.note or not (new := remarks.games_to_learn(self.session)):
            return super().notes()
        return (
            Note(f"New to {' or '.join(game.title for game in new)}? L is a short guided hand."),
        )

    def _to_make_up(self) -> list[AnySpec]:
        return [game for game in self._games if self.session.overviews[game.key].missed_days]

    async def _go(self, act: Callable[[], Awaitable[None]]) -> None:
        self._cursor = None
        try:
            await act()
        except Refusal as refusal:
            self.refuse(str(refusal))
        await self.session.refresh_overviews()
        if self.session.text_mode:
            self.close(None)

    async def _play(self, game: AnySpec) -> None:
        self._last_game = game
        await play(self.room, game)

    async def _scores(self) -> None:
        await retry(self.room, await show_scores(self.room, self._last_game))

    async def _my_games(self) -> None:
        if (player := self.session.player) is None:
            raise Refusal("A guest's games are not kept. J joins.")
        await retry(self.room, await show_games(self.room, player.id, player.handle, self._games))

    async def _make_up(self) -> None:
        if not (games := self._to_make_up()):
            raise Refusal("A missed day can be made up once today's games are used.")
        game = self._last_game if self._last_game in games else games[0]
        if day := await choose_makeup_day(self.room, game):
            await play(self.room, game, makeup_day=day)

    @on(ANY_KEY)
    async def _letter(self, key: KeyPress) -> None:
        choices = self._choices()
        letters = {choice.key: choice for choice in choices} | {"V": choices[5], "?": choices[-1]}
        letters |= {str(slot + 1): choices[slot] for slot in range(len(self._games))}
        if (choice := letters.get(key.data.upper())) and (job := choice.act()):
            await job

    @on("m")
    async def _m(self, key: KeyPress) -> None:
        await self._go(self._make_up)

    @on(*_STEPS)
    def _step(self, key: KeyPress) -> None:
        games, at, step = len(self._games), self._cursor, _STEPS[Keys(key.key)]
        if at is not None and at < games and step > 1:
            step = games if not self.room.look.compact else 1
        self._cursor = 0 if at is None else max(0, min(len(self._choices()) - 1, at + step))

    @on("enter", " ")
    async def _choose(self, key: KeyPress) -> None:
        if self._cursor is None:
            self.say("Press a letter, or move with the arrows.")
        elif job := self._choices()[self._cursor].act():
            await job

    @on("x", "escape")
    def _nowhere_to_go_back_to(self, key: KeyPress) -> None:
        self.say("This is the menu. Q says goodbye.")  # one X too many must not end the call

    @on("q")
    def _goodbye(self, key: KeyPress) -> None:
        self.close(None)
