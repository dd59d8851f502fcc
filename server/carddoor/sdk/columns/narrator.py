"""Describes a game of columns in words. It reads only `pile`, which holds no face-down card."""

import re
from collections.abc import Mapping
from typing import ClassVar

from carddoor.errors import Refusal
from carddoor.games.cards import PACK, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, name, rank, suit
from carddoor.games.rules import Move
from carddoor.plaintext import plural
from carddoor.sdk.columns.tableau import HOME, Carry, T
from carddoor.sdk.drawing.faces import face_name
from carddoor.sdk.narrator import Narrator
from carddoor.sdk.options import Options
from carddoor.sdk.words import sentences, series

_CARDS = {
    spelling.lower(): card
    for card in PACK
    for spelling in (card, card.replace("T", "10"), name(card), name(card).replace(" of", ""))
}
_TYPED = re.compile(r"(\w)(?: ?(?:to )?(home|\w)(?: ?x ?(\d\d?))?)?")


def _carry(move: Move) -> Carry:
    return Carry.read(move) or Carry("", "")


class TableauNarrator(Narrator[T]):
    spellings: ClassVar[Mapping[str, str]] = {}  # of sources, besides their own names

    def read(self, position: T, typed: str) -> Move | None:
        """`find` and `column` are questions, so their answers come as refusals to move."""
        word, _, rest = typed.partition(" ")
        if word == "find":
            if rest not in _CARDS:
                raise Refusal("Name a card, as in: find 3h, or find Queen of spades.")
            raise Refusal(self._whereabouts(position, _CARDS[rest]))
        if word == "column":
            if not (len(rest) == 1 and rest.isdecimal() and rest in position.sources):
                raise Refusal(f"Name a column from 1 to {len(position.columns)}, as in: column 3.")
            raise Refusal(self._contents(position, rest))
        if not (match := _TYPED.fullmatch(typed)):
            return None
        source, target = self.spellings.get(match[1], match[1]), match[2] and match[2][0]
        target = None if target == match[1] and source not in SUITS else target
        back = source == HOME and SUITS in position.sources
        if not (back or source in position.sources) or (target and target not in position.targets):
            return None
        cards = int(match[3]) if match[3] else None
        if cards == 0:
            raise Refusal("A move takes at least one card.")
        first, *others = position.meant(source, target, cards)
        if others and first.source != others[0].source:
            either = (
                f"{each.move} for the {name(position.pile(each.source)[-1])}"
                for each in (first, *others)
            )
            raise Refusal(f"Which card? Type {series(either, 'or')}.")
        return first.move  # to an empty column, one card: as the move is stored

    def name(self, position: T, move: Move) -> str:
        source, target, cards = _carry(move)
        card = face_name(position.pile(source)[-cards])
        if target == HOME:
            return f"send the {card} home"
        return f"move the {card} from {position.called(source)} to {position.called(target)}"

    def advise(self, position: T, move: Move) -> str:
        return f"Type {move} to move {self._what_where(position, _carry(move))}."

    def deed(self, before: T, move: Move, after: T) -> str:
        carry = _carry(move)
        source, left = carry.source, after.pile(carry.source)
        if not left:
            result = "empty" if source.isdecimal() else ""
        else:
            result = f"showing the {name(left[-1])}" if source not in SUITS else ""
        turned = after.face_down(source) < before.face_down(source)
        return sentences(
            f"Moved {self._what_where(before, carry)}.",
            f"Turned up the {name(left[-1])}."
            if turned
            else result and f"{before.called(source).capitalize()} is {result}.",
        )

    def prospect(self, position: T) -> str:
        if position.finish():
            return "This game is won. Type F to finish it."
        best = (position.best_carry(source) for source in position.sources if source not in SUITS)
        moves = [carry.move for carry in best if carry and position.builds(carry)]
        return f"Can play {series(moves, 'or')}." if moves else "No card goes on another, or home."

    def count(self, position: T) -> str:
        """Names the last card of each column too, since a move tells only of what it changed."""
        ends = (
            f"{at} {name(pile[-1]) if pile else 'empty'}"
            for at, pile in enumerate(position.columns, 1)
        )
        return f"Columns: {', '.join(ends)}. {plural(sum(position.home), 'card')} home."

    def detail(self, position: T, options: Options) -> list[str]:
        home = [
            f"{SUIT_NAMES[each]} to the {RANK_NAMES[RANKS[count - 1]]}"
            for each, count in zip(SUITS, position.home, strict=True)
            if count
        ]
        columns = (self._contents(position, at) for at in position.sources if at.isdecimal())
        return [f"Home: {series(home) if home else 'empty'}.", *columns]

    def why_over(self, position: T) -> str:
        return "No card can move." if position.cards_left else "Every card is home!"

    def cheer(self, before: T, after: T) -> str | None:
        counts = zip(SUITS, before.home, after.home, strict=True)
        done = [SUIT_NAMES[each] for each, was, now in counts if was < now == len(RANKS)]
        return f"All the {series(done)} are home" if done else None

    def _what_where(self, position: T, carry: Carry) -> str:
        source, target, cards = carry
        what = f"the {name(position.pile(source)[-cards])}"
        what += f" and the {plural(cards - 1, 'card')} on it" if cards > 1 else ""
        return f"{what} {'home' if target == HOME else 'to ' + position.called(target)}"

    def _contents(self, position: T, place: str) -> str:
        down = [f"{count} face down"] if (count := position.face_down(place)) else []
        cards = ", ".join([*down, *map(name, position.pile(place))])
        return f"{position.called(place).capitalize()}: {cards or 'empty'}."

    def _whereabouts(self, position: T, card: Card) -> str:
        if RANKS.index(rank(card)) < position.home[SUITS.index(suit(card))]:
            return f"The {name(card)} is home."
        for place in position.sources:
            if card in (pile := position.pile(place)):
                above = pile[::-1].index(card)
                depth = f", under {plural(above, 'card')}" if above else ", and free"
                return f"The {name(card)} is in {position.called(place)}{depth}."
        return f"The {name(card)} cannot be seen."
