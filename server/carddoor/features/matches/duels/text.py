"""Duels in text mode: word of the other side, the scoreboard read out, and two games compared."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import cast

from carddoor.app.play.seat import Seat
from carddoor.app.remarks import duration
from carddoor.app.requests import Choice
from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, Duel
from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.match import State
from carddoor.sdk import words
from carddoor.terminal.connection import HANG_UP_KEYS
from carddoor.ui.text.dialogue import LEAVE, Dialogue, listed, spoken
from carddoor.ui.text.table import SpokenParts

_LAST_MINUTE = 60


class Commentary:
    """Each result is said once, and at once. Running scores are rationed, for whoever listens."""

    def __init__(self, dialogue: Dialogue, match: FollowedMatch[Duel]) -> None:
        self._dialogue, self.match = dialogue, match

    def results(self) -> Iterator[str]:
        match = self.match
        for deal in range(DEALS):
            ended = [side for side in match.others if match.turn(side, deal).ended_at]
            if result := remarks.deal_result(match, deal):
                yield result
            elif match.latest.live and match.latest.is_open:
                yield from (remarks.progress(match, side, deal) for side in ended)
        if not match.latest.is_open and match.latest.started_at:
            yield remarks.status(match)

    def tell_results(self, *lines: str) -> None:
        fresh = [
            line for line in dict.fromkeys([*self.results(), *lines]) if line not in self.match.told
        ]
        self.match.told.update(fresh)
        self._dialogue.say(*fresh)

    def tell_scores(self, deal: int | None = None, asked: bool = False) -> None:
        """Gives the running scores in that deal, or else in the one that each side is on."""
        match, now = self.match, asyncio.get_running_loop().time()
        if match.latest.state is not State.PLAYING or (now < match.quiet_until and not asked):
            return
        for side in match.others:
            at = match.latest.seats[side].at if deal is None else deal
            if at < DEALS and (turn := match.turn(side, at)).score and not turn.ended_at:
                line = remarks.progress(match, side, at)
                if f"{at} {line}" not in match.told:
                    match.told.add(f"{at} {line}")
                    match.quiet_until = now + match.session.services.limits.commentary
                    self._dialogue.say(line)

    def catch_up(self) -> None:
        self.tell_results()
        self.tell_scores()


class DuelNarration(SpokenParts):
    def __init__(self, dialogue: Dialogue, seat: Seat) -> None:
        super().__init__(dialogue, seat)
        self._deal = cast(remarks.DuelDeal, seat.occasion)
        self._commentary, self._is_warned = Commentary(dialogue, self._deal.match), False

    def heading(self) -> str:
        match, number = self._deal.match, self._deal.number + 1
        other = match.latest.seats[1 - match.near].name
        return words.sentences(
            f"{match.latest.game_title} duel with {other}, deal {number} of {DEALS}.",
            "Carrying on where you left off." if self.seat.table.resumed else None,
            self.standing(),
        )

    def standing(self) -> str:
        deal, match = self._deal, self._deal.match
        if not self.seat.in_play:
            return ""
        left = deal.closes_at and deal.closes_at - match.session.now
        time = remarks.clock(match.seconds_until(deal.closes_at))
        time = time if match.latest.live or not left else words.unabridged(duration(left))
        return f"{deal.rival} Time left: {time}."

    def catch_up(self, has_moved: bool) -> None:
        deal, match, in_play = self._deal, self._deal.match, self.seat.in_play
        if in_play and match.turn(match.near, deal.number).ended_at:
            return  # the game's own end is told first
        self._commentary.tell_results()
        self._commentary.tell_scores(deal.number, asked=has_moved and in_play)
        is_late = in_play and 0 < match.seconds_until(deal.closes_at) <= _LAST_MINUTE
        if is_late and not self._is_warned:
            self._is_warned = True
            self.dialogue.say("One minute left.")


async def count_in(dialogue: Dialogue, match: FollowedMatch[Duel]) -> None:
    """Counts aloud until it is cancelled, and reads no line."""
    duel, connection = match.latest, dialogue.session.connection
    dialogue.say(
        f"{duel.game_title} against {duel.seats[1 - match.near].name}. {remarks.terms(duel)}."
    )
    try:
        while True:
            dialogue.say(f"{(count := match.count)}.")
            await match.reached(lambda: 0 < match.count < count)
    finally:
        if connection.is_terminal:  # they were meant for whatever the count has interrupted
            hang_ups = [key for key in connection.keys if key.key in HANG_UP_KEYS]
            connection.keys.clear()
            connection.keys.extend(hang_ups)


async def scoreboard(
    dialogue: Dialogue, match: FollowedMatch[Duel], choices: Sequence[Choice], notes: Sequence[str]
) -> Choice | None:
    commentary, by_key = (
        Commentary(dialogue, match),
        {choice.key.lower(): choice for choice in choices},
    )
    keys = listed({key: spoken(choice) for key, choice in by_key.items()} | {"x": "go back"})
    if match.side is None:
        dialogue.say(f"{remarks.pairing(match.latest)}.")
    commentary.tell_results(remarks.status(match))
    dialogue.say(*notes, *keys)
    with dialogue.listening(commentary.catch_up):
        commentary.catch_up()
        while (typed := await dialogue.command("Duel")) not in (*by_key, *LEAVE):
            whole = dict.fromkeys([*commentary.results(), remarks.status(match)])
            dialogue.say(*whole, *keys)
            commentary.tell_scores(asked=True)
    return by_key.get(typed)
