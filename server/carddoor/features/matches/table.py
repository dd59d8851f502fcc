"""Playing a match's deals, at an ordinary seat whose occasion keeps the clock."""

import asyncio
from datetime import datetime
from typing import Any

from carddoor.app.flows import dealing, table
from carddoor.app.flows.replays import Retry
from carddoor.app.play.occasion import Occasion
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.requests import Wish
from carddoor.domain.play.seating import NotHeld
from carddoor.errors import Refusal
from carddoor.features.matches import turns
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.match import Exit, Turn
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Ending


class MatchDeal(Occasion):
    """It is the caller's present deal of a match. A format adds its words and its table's parts."""

    goes_on, resigned = True, "You ended the {}."

    def __init__(self, ui: UI, match: FollowedMatch[Any]) -> None:
        self.ui = ui
        self.match, self.number = match, match.latest.seats[match.near].at
        self.mode, self.doing = match.latest.mode, f"Playing a {{}} {match.latest.mode}"

    @property
    def closes_at(self) -> datetime | None:
        turn: Turn = self.match.latest.seats[self.match.near].turns[self.number]
        return turn.closes_at

    @property
    def is_out_of_time(self) -> bool:
        own = self.match.latest.seats[self.match.near]
        return self.match.has_come(self.closes_at) and own.exit is not Exit.RESIGNED

    def check(self) -> None:
        if self.is_out_of_time:
            raise Refusal("Time is up.")

    def reached(self, play: AnyPlay) -> int:
        """Says when the score was made, for `turns.finish`, in a format where that breaks a tie."""
        return 0

    def moved(self, play: AnyPlay) -> None:
        self.match.report(self.match.near, self.number, play)

    async def store_end(self, seat: Seat, play: AnyPlay, ending: Ending) -> tuple[Ending, None]:
        try:
            await self.match.change(
                turns.finish, seat.session.holder, seat.table, play, ending, self.reached(play)
            )
        except NotHeld:
            await self.match.refresh()
            if not self.is_out_of_time:
                raise
            ending = Ending.EXPIRED  # another node was first to store that
        return ending, None

    def leaving(self, seat: Seat) -> str:
        return (
            "leaves with the clock running"
            if self.match.latest.live
            else "keeps this deal for later"
        )


async def play_deals(ui: UI, match: FollowedMatch[Any], kind: type[MatchDeal]) -> bool:
    """Plays each deal that awaits the caller. Returns False if they leave before the end."""
    session = ui.session
    while match.awaits_us:
        async with match.one_at_a_time:
            write = session.db.write_with_moves
            latest, dealt = await write(turns.deal, match.latest.id, session.holder)
            match.adopt(latest)
        deal = kind(ui, match)
        if not (match.awaits_us and (game_id := match.turn(match.near, deal.number).game_id)):
            continue
        if not (game := GAMES.get(match.latest.game)):
            raise Refusal("That game is not installed just now.")
        session.last_game = game if game in session.games else session.last_game
        try:
            if dealt:
                seat = Seat(session, dealt, deal)
            else:
                seat = await Seat.take(session, game, deal, game_id=game_id)
        except NotHeld:  # it has just ended
            continue
        if not await _play(ui, seat, deal):
            return False
    return True


async def _play(ui: UI, seat: Seat, deal: MatchDeal) -> bool:
    """Returns whether the player goes on. They are taken to the next deal when its clock starts."""
    match, following = deal.match, deal.number + 1

    def is_due() -> bool:
        if seat.lost and not match.latest.is_open:
            return True
        if following == match.latest.deals or not seat.ending or not match.awaits_us:
            return False
        turn = match.turn(match.near, following)  # if it is dealt, they are on another node
        return match.has_come(turn.opens_at) and not turn.game_id

    async with match.until(is_due):
        async with seat:
            with alongside(_keep_time(seat, deal)):
                outcome = await table.sit(ui, seat)
        if isinstance(outcome, Retry):
            await dealing.retry(ui, outcome)
        return outcome is not Wish.LEAVE
    return True


async def _keep_time(seat: Seat, deal: MatchDeal) -> None:
    match = deal.match
    await match.reached(lambda: deal.is_out_of_time or not match.latest.is_open)
    while seat.in_play and deal.is_out_of_time:
        try:
            await seat.finish(ending=Ending.EXPIRED)
        except Refusal:  # the database is away
            await asyncio.sleep(seat.session.services.limits.poll)
    await seat.lose(match.latest.headline(match.near))
    match.adopt(match.latest)  # so that whatever waits on the match looks at the seat again
