"""Cribbage in words. Each count is spelt out as it would be called at the table."""

from collections.abc import Iterator
from typing import NamedTuple

from carddoor.games.cribbage.counting import Cards, Combination, pips
from carddoor.games.cribbage.rules import Count, Cribbage
from carddoor.sdk import Beat, Party, TableNarrator, name, series


class Calling(NamedTuple):
    """What the view dwells on: one of the hand's counts, as far as it has been called."""

    at: int  # its place among them
    called: int  # how many of its combinations
    lit: Cards = ()
    is_pegged: bool = False


def _named(cards: Cards) -> str:
    return series(map(name, cards))


def call(found: tuple[Combination, ...]) -> str:
    """Calls the last of these combinations, with the total so far: "fifteen 4", "a pair is 6"."""
    what, total = found[-1].what, sum(each.points for each in found)
    return f"fifteen {total}" if what == "fifteen" else f"{what} is {total}"


def _shown(at: int, count: Count, party: Party) -> Iterator[Beat]:
    whose = f"{party.whose(count.seat)} {count.part}"
    yield Beat(f"{whose}: {_named(count.cards)}.", 1.5, Calling(at, 0))
    for called, found in enumerate(count.found, 1):
        words = call(count.found[:called])
        yield Beat(f"{words[0].upper()}{words[1:]}.", 1.1, Calling(at, called, found.cards))
    total = f"{whose} scores {count.points or 'nothing'}."
    yield Beat(total, 2, Calling(at, len(count.found), is_pegged=True), True)


class CribbageNarrator(TableNarrator[Cribbage]):
    def opening(self, position: Cribbage, party: Party) -> str:
        return f"{party.does(position.dealer, 'deal')}."

    def deed(self, before: Cribbage, seat: int, after: Cribbage, party: Party) -> list[Beat]:
        first = len(before.counts)
        if not before.is_cut:
            beats = [Beat(f"{party.does(seat, 'lay')} two cards away.")]
            if after.is_cut:
                beats.append(Beat(f"The starter is the {name(after.starter)}.", 1, None, True))
        else:
            card = after.played[-1][1]
            count = pips((*before.pile, card))
            beats = [Beat(f"{party.does(seat, 'play')} the {name(card)}, for {count}.")]
        for at, each in enumerate(after.counts[first:], first):
            if each.part in ("hand", "crib"):
                beats += _shown(at, each, party)
            else:
                what = series(found.what for found in each.found)
                lit = tuple(card for found in each.found for card in found.cards)
                words = f"{party.does(each.seat, 'peg')} {each.points} for {what}."
                beats.append(Beat(words, 1.6, Calling(at, len(each.found), lit, True), True))
        if after.pile and after.to_act == (seat,) and after.hands[1 - seat]:
            beats.append(Beat(f"{party.name(1 - seat)} cannot play: go.", 1, None, True))
        return beats

    def request(self, position: Cribbage, party: Party) -> str:
        if not position.is_cut:
            is_own = position.dealer == party.own
            return (
                f"Lay two cards away to {'your' if is_own else party.whose(position.dealer)} crib."
            )
        return f"Your turn: the count is {pips(position.pile)}." if position.pile else "Your lead."

    def detail(self, position: Cribbage, party: Party) -> list[str]:
        lines = [f"{party.whose(position.dealer)} crib."]
        if party.own is not None and position.laid[party.own]:
            lines.append(f"You laid away the {_named(position.laid[party.own])}.")
        if position.is_cut:
            lines.append(f"The starter is the {name(position.starter)}.")
        if position.pile:
            lines.append(f"The count is {pips(position.pile)}: {_named(position.pile)}.")
        return lines
