"""A race, from the waiting room through round after round."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from carddoor.app.commands import Verb, Visit, first_word
from carddoor.app.flows.menus import browse, carry_out, game_choices, giving
from carddoor.app.front import Tile
from carddoor.app.play import solving
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches import flows, house, rooms, waiting
from carddoor.features.matches.following import FollowedMatch, alongside, cut_short
from carddoor.features.matches.races import rules, screen, text
from carddoor.features.matches.races.rules import Race, Round
from carddoor.features.matches.table import MatchDeal, play_deals
from carddoor.games.rules import AnyPlay
from carddoor.ui.either import in_either_mode, showing

_track = in_either_mode(showing(screen.TrackPage), text.track)


class RaceDeal(MatchDeal):
    on_screen, in_text = screen.RaceParts, text.RaceNarration

    def __init__(self, ui: UI, match: FollowedMatch[Round]) -> None:
        super().__init__(ui, match)
        self._score, self._reached = match.turn(match.near, 0).score, 0

    def reached(self, play: AnyPlay) -> int:
        """A score that is given up and made again counts from the second time."""
        if play.position.score != self._score:
            took = self.match.session.now - self.match.latest.started_at
            self._score, self._reached = play.position.score, 1 + took // timedelta(milliseconds=1)
        return self._reached

    def moved(self, play: AnyPlay) -> None:
        self.reached(play)
        super().moved(play)

    def leaving(self, seat: Seat) -> str:
        return "leaves the race"

    def fate(self, seat: Seat) -> str:
        return "You have left the race. Its code leads back to it."

    def afterwards(self, seat: Seat) -> str:
        onward = "follows the rest" if self.match.latest.is_open else "shows the result"
        return f"N {onward}. X leaves the race."


async def open_race(ui: UI, key: str | None = None) -> None:
    session = ui.session
    games = session.games if session.last_game not in session.games else [session.last_game]
    key = key or next(iter(games), session.last_game).key
    await attend(ui, await session.db.write(rules.open_race, session.holder, key))


async def attend(ui: UI, race: Race) -> None:
    async with waiting.attending(ui, race) as room:
        choices = partial(_hosts_choices, ui, room, "Enter")
        stays = room.latest.rounds or await waiting.wait(
            ui, room, choices, lambda: room.latest.rounds
        )
        while stays and not waiting.why_out(room):
            stays = await _round(ui, room)
        if why := waiting.why_out(room):
            ui.say(why)


async def _round(ui: UI, room: FollowedMatch[Race]) -> bool:
    """Plays or watches the latest round until the next. Returns whether the caller stays."""
    session, round_id = ui.session, room.latest.rounds[-1].id

    def choices() -> list[Choice]:
        # The room hears of the round's end a moment after the page has offered another.
        own = [] if heat.latest.is_open else _hosts_choices(ui, room, "N")
        return own + waiting.usual_choices(ui, room)

    async def play_the_house() -> None:
        await room.reached(partial(waiting.is_host, room))  # one node is enough
        await house.play(heat)

    async def is_over() -> None:
        await heat.reached(lambda: not heat.latest.is_open)
        await asyncio.sleep(session.services.limits.count_in)  # time to see the last card land

    with (
        FollowedMatch(session, await session.db.read(Round.get, round_id)) as heat,
        alongside(play_the_house()),
    ):
        page = partial(_track, ui, room, heat, choices)
        async with room.until(
            lambda: room.latest.rounds[-1].id != round_id or waiting.why_out(room)
        ):
            if heat.count:
                async with heat.until(lambda: not heat.count):
                    await page()
            async with cut_short(session, is_over()):
                if not await play_deals(ui, heat, RaceDeal):
                    return False
            while choice := await flows.chosen(ui, page):
                await carry_out(ui, choice)
            await house.let_finish(heat)
            return False
    return True


def _hosts_choices(ui: UI, room: FollowedMatch[Race], key: str) -> list[Choice]:
    """Later rounds start with N, since Enter draws a card and may still be on its way."""
    session = ui.session

    async def start() -> None:
        game = session.settings.offered(room.latest.game)
        [cards] = await solving.fresh_deals(session, game, 1)
        count_in = timedelta(seconds=session.services.limits.count_in)
        await room.change(rules.start_round, session.holder, game, cards, count_in)

    async def change_game() -> None:
        choices = game_choices(session, lambda game: giving(game)())
        if game := await browse(ui, Menu("Which game", "Race", choices, "The next round's game")):
            await room.change(rules.change_game, session.holder, game.key)

    async def add_house() -> None:
        if level := await house.ask_level(ui, session.settings.offered(room.latest.game), "Race"):
            await room.change(rooms.add_house, session.holder, level)

    if not waiting.is_host(room):
        return []
    label, brief = ("Start", "") if key == "Enter" else ("Another round", "again")
    return [
        Choice(key, label, start, brief),
        Choice("G", "Game", change_game, said="Change the game"),
        Choice("H", "House", add_house, said="Add the house"),
    ]


def tile(tx: Transaction) -> Iterator[Tile]:
    if tx.settings.races.enabled and tx.settings.games:
        yield Tile("Race", open_race, ("  . . . H", "  . . S .", "  . D . ."), "2-8 seats", "R")


def _parse(rest: str, settings: Settings) -> Visit | None:
    key, more = first_word(rest)
    rules.check_enabled(settings)
    if not key:
        raise Refusal("Name the game of the race.")
    return None if more else Visit(settings.offered(key), partial(open_race, key=key))


RACE = Verb("race", "GAME", "opens a race and shows its code; Enter starts it", _parse)
