"""A player's finished games, to choose one to step through."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from carddoor.club import records
from carddoor.club.books import Books
from carddoor.club.records import Record
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyGame, Ending
from carddoor.screens.choices import Choice, Choices
from carddoor.screens.page import Room
from carddoor.screens.replay import Retry, replay
from carddoor.screens.widgets import BACK, Hint
from carddoor.store.tables import Mode
from carddoor.visit import remarks


async def show_games(
    room: Room,
    account_id: int,
    user: str,
    games: Sequence[AnyGame],
    between: tuple[date, date] | None = None,
) -> Retry | None:
    def find(books: Books) -> list[Record]:
        found = [
            each
            for game in games
            for each in records.finished_by(books, account_id, game.key, between)
        ]
        return sorted(found, key=lambda record: -record.id)

    return await room.show(_Games(room, user, await room.visit.desk.read(find)))


class _Games(Choices[Retry]):
    title = "Replays"
    hints = (Hint("↑↓", "move"), Hint("Enter", "replay"), BACK)

    def __init__(self, room: Room, user: str, found: list[Record]) -> None:
        super().__init__(room)
        self.caption = f"Games by {user}"
        self.intro = [] if found else ["No finished games yet."]
        self.cursor.at = 0
        self._choices = [
            Choice(
                "",
                f"{remarks.short_date(record.day):>6}  {GAMES[record.game].title}"
                + ("" if record.mode is Mode.SCORED else f", {record.mode}"),
                ("void  " if record.voided else "won  " if record.ending is Ending.WON else "")
                + f"{record.score:>6,}",
                partial(self._replay, record.id),
            )
            for record in found
        ]

    def choices(self) -> Sequence[Choice]:
        return self._choices

    async def _replay(self, game_id: int) -> None:
        if retry := await replay(self.room, game_id):
            self.close(retry)
