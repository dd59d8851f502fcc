"""Duels in text mode: word of the other side, the scoreboard read out, and two games compared."""

import asyncio
from collections.abc import Iterator, Sequence

from carddoor.app.duels import remarks
from carddoor.app.duels.seat import DuelSeat
from carddoor.app.remarks import duration
from carddoor.app.requests import Aside, Choice, Comparison, Wish
from carddoor.features.matches.duels.duel import DEALS
from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.match import State
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.sdk import words
from carddoor.terminal.connection import HANG_UP_KEYS
from carddoor.ui.text import narration
from carddoor.ui.text.dialogue import LEAVE, Dialogue, listed, spoken
from carddoor.ui.text.table import SpokenTable

_LAST_MINUTE = 60
_COMPARING = (
    "Enter steps forward, B back, D goes to where they parted, and a number to that move."
    " R describes both tables, P tries this deal as practice, X leaves."
)


class Commentary:
    """Each result is said once, and at once. Running scores are rationed, for whoever listens."""

    def __init__(self, dialogue: Dialogue, match: FollowedMatch) -> None:
        self._dialogue, self.match = dialogue, match
        self._told: set[str] = set()
        self._running: dict[int, str] = {}  # by side
        self._quiet_until = 0.0

    def results(self) -> Iterator[str]:
        match = self.match
        for deal in range(DEALS):
            ended = [side for side in self._others if match.turn(side, deal).ended_at]
            if result := remarks.deal_result(match, deal):
                yield result
            elif match.duel.live and match.duel.is_open:
                yield from (remarks.progress(match, side, deal) for side in ended)
        if not match.duel.is_open and match.duel.started_at:
            yield remarks.status(match)

    def tell_results(self, *lines: str) -> None:
        fresh = [
            line for line in dict.fromkeys([*self.results(), *lines]) if line not in self._told
        ]
        self._told.update(fresh)
        self._dialogue.say(*fresh)

    def tell_scores(self, deal: int | None = None, asked: bool = False) -> None:
        """In that deal, or else in the one that each side is on."""
        match, now = self.match, asyncio.get_running_loop().time()
        if match.duel.state is not State.PLAYING or (now < self._quiet_until and not asked):
            return
        for side in self._others:
            at = match.duel.seats[side].at if deal is None else deal
            if at < DEALS and (turn := match.turn(side, at)).score and not turn.ended_at:
                line = remarks.progress(match, side, at)
                if line != self._running.get(side):
                    self._running[side] = line
                    self._quiet_until = now + match.session.services.limits.commentary
                    self._dialogue.say(line)

    def catch_up(self) -> None:
        self.tell_results()
        self.tell_scores()

    @property
    def _others(self) -> list[int]:
        return [side for side in (self.match.near, self.match.far) if side != self.match.side]


class DuelTable(SpokenTable):
    _seat: DuelSeat

    def __init__(self, dialogue: Dialogue, seat: DuelSeat, commentary: Commentary) -> None:
        super().__init__(dialogue, seat)
        self._commentary = commentary
        self._is_warned = self._told_of_end = False

    def _heading(self) -> str:
        seat, duel = self._seat, self._seat.match.duel
        other = duel.seats[seat.match.far].name
        return words.sentences(
            f"{duel.game_title} duel with {other}, deal {seat.number + 1} of {DEALS}.",
            "Carrying on where you left off." if seat.table.resumed else None,
            self._standing(),
        )

    def _standing(self) -> str:
        seat, match = self._seat, self._seat.match
        if not seat.in_play:
            return ""
        left = seat.closes_at and seat.closes_at - self._session.now
        time = remarks.clock(match.seconds_until(seat.closes_at))
        time = time if match.duel.live or not left else words.unabridged(duration(left))
        return f"{remarks.rival(seat)} Time left: {time}."

    def _understand(self, typed: str) -> Wish | Move | Aside | None:
        if typed == "e" and self._seat.in_play:
            return Wish.END
        return super()._understand(typed)

    def show_moves(self, before: AnyPlay) -> None:
        super().show_moves(before)
        if self._seat.in_play:
            self._commentary.tell_scores(self._seat.number, asked=True)

    def show_result(self) -> None:
        if not self._told_of_end:
            self._told_of_end = self._owes_keys = True
            super().show_result()
            self._commentary.tell_results()

    def tell_of_loss(self, leaving: bool = False) -> None:
        """And of all else that no line of the player's has caused."""
        seat, match = self._seat, self._seat.match
        super().tell_of_loss(leaving)
        if seat.ending is Ending.EXPIRED and not self._told_of_end:
            self.show_result()
            self._say(remarks.onward(seat))
        if seat.lost or (seat.ending and not self._told_of_end):
            return
        self._commentary.tell_results()
        self._commentary.tell_scores(seat.number)
        is_late = seat.in_play and 0 < match.seconds_until(seat.closes_at) <= _LAST_MINUTE
        if is_late and not self._is_warned:
            self._is_warned = True
            self._say("One minute left.")


async def count_in(dialogue: Dialogue, match: FollowedMatch) -> None:
    """It reads no line, and never ends by itself."""
    duel, connection = match.duel, dialogue.session.connection
    dialogue.say(f"{duel.game_title} against {duel.seats[match.far].name}. {remarks.terms(duel)}.")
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
    dialogue: Dialogue, commentary: Commentary, choices: Sequence[Choice], notes: Sequence[str]
) -> Choice | None:
    match, by_key = commentary.match, {choice.key.lower(): choice for choice in choices}
    keys = listed({key: spoken(choice) for key, choice in by_key.items()} | {"x": "go back"})
    if match.side is None:
        dialogue.say(f"{remarks.pairing(match.duel)}.")
    commentary.tell_results(remarks.status(match))
    dialogue.say(*notes, *keys)
    with dialogue.listening(commentary.catch_up):
        commentary.catch_up()
        while (typed := await dialogue.command("Duel")) not in (*by_key, *LEAVE):
            whole = dict.fromkeys([*commentary.results(), remarks.status(match)])
            dialogue.say(*whole, *keys)
            commentary.tell_scores(asked=True)
    return by_key.get(typed)


async def compare(dialogue: Dialogue, both: Comparison) -> bool:
    """Whether the caller wants to try the deal as practice."""
    say, game, at = dialogue.say, both.game, both.parted_at

    def describe(tell: narration.Telling) -> None:
        for line in both.lines:
            say(f"{line.name}:", *tell(game, line.position(at)))

    scores = (f"{line.name} {line.positions[-1].score:,}" for line in both.lines)
    say(f"Deal {both.deal + 1}: {', '.join(scores)}. {both.parting}", _COMPARING)
    say(*narration.summary(game, both.lines[0].position(at)))
    while (typed := await dialogue.command("Compare")) not in (*LEAVE, "p"):
        wanted = {"": at + 1, "b": at - 1, "d": both.parted_at}.get(typed, words.number(typed))
        if typed == "r":
            describe(narration.whole_table)
        elif wanted is None:
            say(_COMPARING)
        elif not 0 <= wanted <= both.length:
            say(f"The moves run from 0, the deal, to {both.length:,}. X leaves.")
        elif (at := wanted) and typed == "":
            say(f"Move {at}.")
            for line in both.lines:
                deeds = narration.moves(game, line.position(at - 1), line.moves[at - 1 : at])
                say(f"{line.name}: {deeds[0] if deeds else 'no more moves.'}")
        else:
            say(f"After move {at}." if at else "The deal.")
            describe(narration.summary)
    return typed == "p"
