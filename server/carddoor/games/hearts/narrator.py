"""Hearts in words."""

from carddoor.games.hearts.rules import JACK, MOON, Hearts, Trick, penalty
from carddoor.sdk import SUIT_NAMES, Beat, Card, Party, TableNarrator, name, plural, series, suit

RECEIVED, TAKEN = "received", "taken"  # what the view dwells on

_WAYS = {1: "left", 2: "across", 3: "right"}


def _named(cards: tuple[Card, ...]) -> str:
    return series(f"the {name(card)}" for card in cards)


def _plays(trick: Trick, party: Party) -> str:
    return ", ".join(f"{party.name(seat)} {name(card)}" for seat, card in trick.plays)


class HeartsNarrator(TableNarrator[Hearts]):
    def opening(self, position: Hearts, party: Party) -> str:
        way = _WAYS.get(position.direction)
        return f"Cards are passed {way}." if way else "No cards are passed in this hand."

    def deed(self, before: Hearts, seat: int, after: Hearts, party: Party) -> list[Beat]:
        if not before.trick:
            beats = [Beat(f"{party.does(seat, 'pass')} three cards.")]
            if after.trick and party.own is not None:
                beats.append(Beat(self._received(after, party.own, party), 2.5, RECEIVED, True))
            return beats
        is_complete = len(after.tricks) > len(before.tricks)
        trick = after.tricks[-1] if is_complete or not after.trick else after.trick
        verb = "play" if before.trick.cards else "lead"
        breaks = " Hearts are broken." * (after.broken != before.broken)
        beats = [Beat(f"{party.does(seat, verb)} the {name(trick.cards[-1])}.{breaks}")]
        if is_complete:
            points = penalty(trick.cards)
            spoils = [plural(points, "point")] * bool(points)
            spoils += ["the Jack of diamonds"] * (after.jack and JACK in trick.cards)
            taken = f"{party.does(trick.winner, 'take')} {series(['the trick', *spoils])}."
            beats.append(Beat(taken, 1.5, TAKEN, True))
            if after.shooter != before.shooter:
                moon = f"{party.does(trick.winner, 'shoot')} the moon! The others score {MOON}."
                beats.append(Beat(moon, 3, TAKEN, True))
        return beats

    def request(self, position: Hearts, party: Party) -> str:
        if not position.trick:
            receiver = party.names[party.clockwise[position.direction]]
            return f"Pass three cards {_WAYS[position.direction]}, to {receiver}."
        if not position.trick.cards:
            return "Your lead."
        return f"Your turn: {SUIT_NAMES[suit(position.trick.cards[0])]} were led."

    def detail(self, position: Hearts, party: Party) -> list[str]:
        if not position.trick:
            return [self.opening(position, party)]
        lines = [f"This trick: {_plays(position.trick, party)}."] * bool(position.trick.cards)
        for last in position.tricks[-1:]:
            lines.append(f"Last trick, to {party.whom(last.winner)}: {_plays(last, party)}.")
        if party.own is not None and position.direction:
            lines.append(self._received(position, party.own, party))
        return [*lines, f"Hearts are {'broken' if position.broken else 'not broken'}."]

    def _received(self, position: Hearts, own: int, party: Party) -> str:
        giver = position.giver(own)
        return f"{party.names[giver]} passed you {_named(position.passed[giver])}."
