"""Describes TriPeaks in words. Suits never matter, so lists of free cards give only ranks."""

import re

from carddoor.games.tripeaks.rules import COVERS, DRAW, PEAK_POINTS, PLACES, TIPS, TriPeaks
from carddoor.sdk import (
    RANK_NAMES,
    SUIT_NAMES,
    Move,
    Narrator,
    Options,
    Refusal,
    face_name,
    name,
    plural,
    rank,
    series,
    suit,
)

_COVERED_ROWS = {"Second row": range(9, 18), "Third row": range(3, 9), "Tips": TIPS}
_PEAKS = ("left", "middle", "right")

_RANKS = {"10": "T", "0": "T"} | {
    spelling.lower(): each for each, word in RANK_NAMES.items() for spelling in (each, word)
}
_SUITS = {spelling.lower(): each for each, word in SUIT_NAMES.items() for spelling in (each, word)}
# A count needs its space after a digit, so that a slip such as 22 plays nothing.
_CARD = re.compile(
    rf"({'|'.join(_RANKS)})(?:(?: |(?<!\d))([1-9])|(?: of | )?({'|'.join(_SUITS)}))?"
)


def _covers(place: int) -> list[int]:
    return [other for other in PLACES if COVERS[place] >> other & 1]


def _rank_name(position: TriPeaks, place: int) -> str:
    return RANK_NAMES[rank(position.deal[place])]


def _keys_for(position: TriPeaks, place: int) -> str:
    its_rank = rank(position.deal[place])
    alike, key = position.free_from_left(its_rank), its_rank.replace("T", "10")
    return f"{key} {alike.index(place) + 1}" if len(alike) > 1 else key


def _plays(position: TriPeaks) -> str:
    places = [place for place in position.free_from_left() if place in position.playable]
    ranks = dict.fromkeys(_rank_name(position, place) for place in places)
    return f"Can play {series(ranks, 'or')}." if ranks else "No play."


def _full_name(position: TriPeaks, place: int) -> str:
    return name(position.deal[place]) + (f" ({_PEAKS[place]} tip)" if place in TIPS else "")


class TriPeaksNarrator(Narrator[TriPeaks]):
    keys = (
        "Type a rank to play that card: A, 2 to 10, J, Q or K. K 2 is the second free King."
        " Enter alone draws."
    )
    leave = ("x", "esc")  # Q is the Queen

    def read(self, position: TriPeaks, typed: str) -> Move | None:
        if typed in ("", "+", "draw"):
            return DRAW
        if not (match := _CARD.fullmatch(typed)):
            return None
        wanted, nth, in_suit = _RANKS[match[1]], match[2], _SUITS.get(match[3])
        called, places = RANK_NAMES[wanted], position.free_from_left(wanted)
        if in_suit:
            called = name(wanted + in_suit)
            places = [place for place in places if suit(position.deal[place]) == in_suit]
        if not places:
            raise Refusal(f"No {called} is free.")
        # Of a rank that cannot be played, any card will do: the rules say why not.
        if places[0] not in position.playable or (len(places) == 1 and not nth):
            return str(places[0])
        if nth and int(nth) <= len(places):
            return str(places[int(nth) - 1])
        which = (
            f"{_keys_for(position, each)} for the {_full_name(position, each)}" for each in places
        )
        raise Refusal(f"Which {called}? Type {series(which, 'or')}.")

    def advise(self, position: TriPeaks, move: Move) -> str:
        if move == DRAW:
            return "Press Enter to draw."
        return f"Type {_keys_for(position, int(move))} for the {name(position.deal[int(move)])}."

    def deed(self, before: TriPeaks, move: Move, after: TriPeaks) -> str:
        if move == DRAW:
            left = (
                f"{after.stock_left} in the stock." if after.stock_left else "The stock is empty."
            )
            return f"Drew the {name(after.top)}. {left}"
        freed = [
            f"the {_full_name(after, each)}"
            for each in after.free_from_left()
            if each not in before.free
        ]
        return f"Played the {name(after.top)}{', freeing ' + series(freed) if freed else ''}."

    def prospect(self, position: TriPeaks) -> str:
        free = ", ".join(_rank_name(position, place) for place in position.free_from_left())
        return f"{_plays(position)} Free: {free}."

    def count(self, position: TriPeaks) -> str:
        return (
            f"The pile shows the {name(position.top)}. {plural(position.stock_left, 'card')} in the"
            f" stock, {position.cards_left} in the peaks."
        )

    def detail(self, position: TriPeaks, options: Options) -> list[str]:
        if not (free := position.free_from_left()):
            return []
        face_down = options["face_down"]

        def seen(place: int) -> bool:
            return place in free or not face_down

        def called(place: int) -> str:
            return name(position.deal[place]) if seen(place) else "a face-down card"

        names = ", ".join(_full_name(position, place) for place in free)
        lines = [f"Free, left to right: {names}. {_plays(position)}"]
        for row, places in _COVERED_ROWS.items():
            covered = [place for place in places if position.holds(place) and place not in free]
            if covered:
                lines.append(f"{row}, {len(covered)} {'face down' if face_down else 'covered'}.")
            for place in covered:
                covers = [each for each in _covers(place) if position.holds(each)]
                if any(map(seen, covers)):
                    what = _full_name(position, place) if seen(place) else "One"
                    lines.append(f"{what} under {series(map(called, covers))}.")
        return lines

    def name(self, position: TriPeaks, move: Move) -> str:
        return "draw" if move == DRAW else f"play the {face_name(position.deal[int(move)])}"

    def cheer(self, before: TriPeaks, after: TriPeaks) -> str | None:
        if after.peaks_cleared == before.peaks_cleared:
            return None
        return f"{('First', 'Second', 'Third')[before.peaks_cleared]} peak cleared! +{PEAK_POINTS}"

    def why_over(self, position: TriPeaks) -> str:
        if position.peaks:
            return "The stock is empty and no card can be played."
        return "You cleared all three peaks!"
