"""Describes Back-house in words, naming only the last four cards of each row."""

from carddoor.games.backhouse.rules import (
    BONUSES,
    DRAW,
    FOUR,
    SHOWN,
    SPLIT,
    TRANSFER,
    TWO,
    Backhouse,
)
from carddoor.sdk import Move, Narrator, Options, name, plural, sentences, series

_ROWS = ("upper", "lower")
_TYPED = {FOUR: "4", TWO: "2", SPLIT: "split", TRANSFER: "tab"}
_MOVES = {typed: move for move, typed in _TYPED.items()}
_MOVES |= {"": DRAW, "+": DRAW, "draw": DRAW, "space": SPLIT}
_PURPOSES = {
    FOUR: "play all four",
    TWO: "play the middle two",
    SPLIT: "split the hand",
    TRANSFER: "move it to the other row",
}


def _drawing(before: Backhouse, after: Backhouse) -> str:
    last = name(after.rows[-1][-1])
    if before.deck:
        return f"Drew the {last}." + (f" {len(after.deck)} in the deck." if after.deck else "")
    return "Joined the rows." if before.is_split else f"Brought the {last} round to the end."


def _playing(before: Backhouse, move: Move, after: Backhouse) -> str:
    where = f" of the {_ROWS[before.row_for(move) or 0]} row" if before.is_split else ""
    topped_up = len(before.deck) - len(after.deck)
    return sentences(
        f"Played {'all four' if move == FOUR else 'the middle two'}{where}.",
        "The hand is one row again." if before.is_split and not after.is_split else None,
        f"Drew {plural(topped_up, 'card')} to refill the hand." if topped_up else None,
    )


def _empty_deck(position: Backhouse) -> str:
    joins = "joins the rows, and after that " if position.is_split else ""
    return f"The deck is empty, but play goes on: a draw {joins}brings the first card to the end."


class BackhouseNarrator(Narrator[Backhouse]):
    keys = (
        "Type 4 to play all four cards, 2 for the middle two, split to split the hand, or tab to"
        " move the card just drawn to the other row. Enter alone draws."
    )

    def read(self, position: Backhouse, typed: str) -> Move | None:
        return _MOVES.get(typed)

    def advise(self, position: Backhouse, move: Move) -> str:
        return (
            "Press Enter to draw." if move == DRAW else f"Type {_TYPED[move]} to {_PURPOSES[move]}."
        )

    def deed(self, before: Backhouse, move: Move, after: Backhouse) -> str:
        if move == SPLIT:
            return "Split the hand."
        if move == TRANSFER:
            row = after.drawn_to or 0
            return f"Moved the {name(after.rows[row][-1])} to the {_ROWS[row]} row."
        done = _drawing(before, after) if move == DRAW else _playing(before, move, after)
        ran_out = before.deck and not after.deck and not after.ending
        return sentences(done, _empty_deck(after) if ran_out else None)

    def prospect(self, position: Backhouse) -> str:
        labels = [f"{row.title()} row" for row in _ROWS] if position.is_split else ["Showing"]
        rows = [
            f"{label}: {', '.join(map(name, row[-SHOWN:]))}."
            for label, row in zip(labels, position.rows, strict=True)
            if row
        ]
        plays = [_TYPED[move] for move in position.legal_moves() if move != DRAW]
        options = [f"play {each} cards" if each.isdecimal() else each for each in plays]
        return sentences(*rows, f"Can {series(options, 'or')}." if plays else "No play.")

    def count(self, position: Backhouse) -> str:
        deck = plural(len(position.deck), "card")
        return f"{deck} in the deck, {position.in_hand} in hand, {position.played} played."

    def detail(self, position: Backhouse, options: Options) -> list[str]:
        lines = [self.prospect(position)] if position.in_hand else []
        if not position.ending:
            if not position.deck:
                lines.append(_empty_deck(position))
            if at := position.next_bonus_at:
                lines.append(f"The next bonus is {BONUSES[at]:,}, at {at} cards played.")
        return lines

    def name(self, position: Backhouse, move: Move) -> str:
        if move == DRAW and not position.deck:
            return "join the rows" if position.is_split else "turn the hand"
        return _PURPOSES.get(move, "draw")

    def cheer(self, before: Backhouse, after: Backhouse) -> str | None:
        if (count := before.next_bonus_at) and after.played >= count:
            return f"{count} cards played! Bonus +{BONUSES[count]:,}"
        return None

    def why_over(self, position: Backhouse) -> str:
        if not position.in_hand:
            return "A perfect hand: all 52 cards!"
        if position.in_hand < SHOWN:
            return "The deck is empty and under four cards remain."
        return "The deck is empty and no turn gives a play."
