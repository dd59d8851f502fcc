"""From choosing a game to getting up: one deal after another."""

from collections.abc import Sequence
from datetime import date

from carddoor.app import remarks
from carddoor.app.seat import Seat
from carddoor.domain.play import allowances, overview
from carddoor.domain.play.overview import Overview
from carddoor.domain.play.seating import NoGamesLeft
from carddoor.games.cards import Deal
from carddoor.sdk import AnySpec
from carddoor.sdk.lessons import Lesson
from carddoor.store.schema import Mode
from carddoor.ui.screen.calendar import pick_missed_day
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.page import Room
from carddoor.ui.screen.replay import Retry
from carddoor.ui.screen.table import TableScreen


async def play(
    room: Room,
    game: AnySpec,
    mode: Mode = Mode.SCORED,
    *,
    makeup_day: date | None = None,
    cards: Deal | None = None,
    lesson: Lesson | None = None,
) -> None:
    """For a guest, what would be a scored game is practice."""
    if mode is Mode.SCORED and room.session.player is None:
        mode = Mode.PRACTICE
    while True:
        try:
            seat = await Seat.take(
                room.session, game, mode, makeup_day=makeup_day, cards=cards, lesson=lesson
            )
        except NoGamesLeft:
            status = await room.session.db.read(overview.of_game, room.session.account_id, game.key)
            choice = await room.show(_OutOfGames(room, game, status))
            if choice is None:
                return
            mode, makeup_day = choice
            continue
        async with seat:
            outcome = await room.show(TableScreen(room, seat))
        if outcome == "leave":
            return
        makeup_day = cards = lesson = None
        if isinstance(outcome, Retry):
            game, mode, cards = outcome.game, Mode.PRACTICE, outcome.deal


async def retry(room: Room, wanted: Retry | None) -> None:
    if wanted:
        await play(room, wanted.game, Mode.PRACTICE, cards=wanted.deal)


async def choose_makeup_day(room: Room, game: AnySpec) -> date | None:
    marks = await room.session.db.read(allowances.calendar, room.session.account_id or 0, game.key)
    return await pick_missed_day(room, game, marks)


class _OutOfGames(Choices[tuple[Mode, date | None]]):
    def __init__(self, room: Room, game: AnySpec, status: Overview) -> None:
        super().__init__(room)
        self._game, self._status = game, status
        assert status.progress  # only a player can run out
        allowance, per_day = (
            status.progress.allowance,
            self.session.settings.for_game(game.key).games_per_day,
        )
        self.title = game.title
        self.caption = remarks.games_left(game, allowance, self.session.today)
        self.intro = (remarks.next_games(game, allowance, per_day), remarks.making_up(status))

    def choices(self) -> Sequence[Choice]:
        practice = Choice(
            "P", "Practise", "unlimited and unscored", lambda: self.close((Mode.PRACTICE, None))
        )
        if not self._status.missed_days:
            return [practice]
        return [
            Choice("M", "Make up a day", f"{len(self._status.missed_days)} missed", self._make_up),
            practice,
        ]

    async def _make_up(self) -> None:
        if day := await choose_makeup_day(self.room, self._game):
            self.close((Mode.SCORED, day))
