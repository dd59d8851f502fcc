"""Turning a table's stored moves into what one caller is shown, a beat at a time.

The house's moves are stored as soon as it has chosen them. Its pace is only in the showing, so each
caller can hurry it for themselves, and a stopped process leaves no timer unrun.
"""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from carddoor.features.tables.hands import Hand
from carddoor.features.tables.moving import HOUSE_PACE, RESULT_SECONDS
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Beat, Party, ScoreSheet, series, totals


class Showing(NamedTuple):
    hand: int
    ply: int  # how many of the hand's moves have been made
    position: Any  # as the caller may see it
    party: Party
    beat: Beat
    delay: float = 0  # the least time between the last one and this
    sheet: ScoreSheet = ()  # at the end of a hand, the score sheet with that hand on it


def showings(table: SharedTable, hand: Hand, own: int | None, first: int = 0) -> Iterator[Showing]:
    """Yields a hand from where `first` moves had been made, and its result if it is over."""
    narrator, party = table.spec.narrator, Party(table.names, own)
    for ply in range(first, len(hand.moves) + 1):
        seen = hand.position_at(ply).seen_by(own)
        if not ply:
            opening = f"Hand {hand.number + 1}. {narrator.opening(seen, party)}"
            beats, delay = [Beat(opening)], 0.0
        elif not hand.played_out(ply - 1):
            mover, before = hand.mover(ply - 1), hand.position_at(ply - 1).seen_by(own)
            beats = narrator.deed(before, mover, seen, party)
            delay = HOUSE_PACE * bool(table.stand_in(mover))
        elif ply < 2 or not hand.played_out(ply - 2):
            beats, delay = [Beat("Nothing is left to play for, so the hand is over.", 1.5)], 0
        else:
            beats = []
        for beat in beats:
            yield Showing(hand.number, ply, seen, party, beat, delay)
            delay = 0
        if not seen.to_act:
            result = Beat(_result(hand, party), RESULT_SECONDS, closes=True)
            sheet = (*hand.setup.sheet, tuple(seen.points))
            yield Showing(hand.number, ply, seen, party, result, sheet=sheet)


def _result(hand: Hand, party: Party) -> str:
    if not (places := hand.position.places):
        return f"Hand {hand.number + 1} is over."
    winners = [seat for seat in party.clockwise if places[seat] == 1]
    if len(winners) == 1:
        return f"{party.does(winners[0], 'win')} the game."
    return f"{series(map(party.name, winners))} share the game."


def standing(showing: Showing, sheet: ScoreSheet) -> str:
    """Says every seat's total, given the hands before the one on show."""
    party, points = showing.party, showing.position.points
    scores = totals(sheet, points)
    this_hand = ", ".join(f"{party.name(seat)} {points[seat]}" for seat in party.clockwise)
    in_all = ", ".join(f"{party.name(seat)} {scores[seat]}" for seat in party.clockwise)
    return f"This hand: {this_hand}. In all: {in_all}."


class Playback:
    """What is on show to one caller, and what has happened since that they have yet to be shown."""

    def __init__(self, table: SharedTable, seat: int | None) -> None:
        """A player starts from their own last move, if that was lately, and a watcher from now."""
        last, lately = table.hands[-1], table.hands[-2:] if table.is_open else []
        own = [(hand.number, ply + 1) for hand in lately for ply in hand.plies_of(seat)]
        is_playing = table.is_open and table.own_seat(seat, last.number) is not None
        self._next = (
            max(own, default=(last.number, 0)) if is_playing else (last.number, len(last.moves))
        )
        self.coming: deque[Showing] = deque()
        self.extend(table, seat)
        self.now = self.coming.popleft()
        self.is_holding = bool(self.now.beat.seconds)  # the beat on show has not had its time

    def extend(self, table: SharedTable, seat: int | None) -> None:
        number, ply = self._next
        for hand in table.hands[number:]:
            own = table.own_seat(seat, hand.number)
            self.coming += showings(table, hand, own, ply if hand.number == number else 0)
            self._next = hand.number, len(hand.moves) + 1

    @property
    def is_behind(self) -> bool:
        return bool(self.coming) or (self.is_holding and not self.now.sheet)

    def step(self) -> None:
        """Shows the next beat, or else lets go of the present one."""
        if self.coming:
            self.now = self.coming.popleft()
            self.is_holding = bool(self.now.beat.seconds)
        else:
            self.is_holding = False

    def hurry(self) -> None:
        """Skips to the close of the next trick, count or hand, or else to the present."""
        self.step()
        while self.is_behind and not (self.is_holding and self.now.beat.closes):
            self.step()
