"""A player's finished games, to choose one to step through."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from carddoor.app import remarks
from carddoor.domain.play import records
from carddoor.domain.play.records import Record
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.sdk import AnySpec
from carddoor.sdk.widgets import BACK, Hint
from carddoor.store.schema import Mode
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.page import Room
from carddoor.ui.screen.replay import Retry, replay


async def show_games(
    room: Room,
    account_id: int,
    user: str,
    games: Sequence[AnySpec],
    between: tuple[date, date] | None = None,
) -> Retry | None:
    def find(tx: Transaction) -> list[Record]:
        found = [
            each
            for game in games
            for each in records.finished_by(tx, account_id, game.key, between)
        ]
        return sorted(found, key=lambda record: -record.id)

    return await room.show(_Games(room, user, await room.session.db.read(find)))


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
