"""Cribbage, as the board sees it."""

from carddoor.games.cribbage import players
from carddoor.games.cribbage.lesson import LESSON
from carddoor.games.cribbage.narrator import CribbageNarrator
from carddoor.games.cribbage.rules import Cribbage
from carddoor.games.cribbage.view import draw
from carddoor.sdk import TableBadge, TableSpec


def _counted(end: Cribbage, seat: int, *parts: str) -> list[int]:
    return [
        0,
        *(count.points for count in end.counts if count.seat == seat and count.part in parts),
    ]


_BADGES: list[TableBadge[Cribbage]] = [
    TableBadge(
        "two-dozen",
        "Two dozen",
        "Count 24 or more in a hand or crib",
        lambda end, seat: max(_counted(end, seat, "hand", "crib")) >= 24,
    ),
    TableBadge(
        "pegger",
        "Pegger",
        "Peg 12 in the play of one hand",
        lambda end, seat: sum(_counted(end, seat, "play")) >= 12,
    ),
    TableBadge(
        "skunk",
        "Skunk",
        "Win before the other peg passes 90",
        lambda end, seat: bool(end.places) and end.scores[1 - seat] <= 90,
    ),
    TableBadge(
        "by-a-nose",
        "By a nose",
        "Win with the other peg on 120",
        lambda end, seat: bool(end.places) and end.scores[1 - seat] == 120,
    ),
]

CRIBBAGE = TableSpec(
    key="cribbage",
    title="Cribbage",
    about="Two players peg fifteens, pairs and runs, to 121.",
    help=(
        "Be the first to peg 121. Each player is dealt six cards, and lays two away to the"
        " dealer's crib. Then a starter is turned up, and a Jack is 2 to the dealer.",
        "Play cards by turns, and keep a count that may not pass 31. Aces are 1, and court cards"
        " 10. Peg 2 for making 15 or 31, 2 for a pair, 6 for three alike, 12 for four, and 1 a"
        " card for a run of three or more in any order.",
        "If you cannot play, the other player goes on. The last card short of 31 pegs 1 for the"
        " go, and the count starts again.",
        "Then each hand is counted with the starter: the other player's, the dealer's, and the"
        " crib. Each fifteen is 2, each pair 2, each run 1 a card, and the Jack of the starter's"
        " suit 1. Four of a suit in hand are 4, or 5 with the starter. A crib needs all five.",
        "The table counts for you, and the game ends the moment that someone reaches 121.",
    ),
    seats=2,
    start=Cribbage.start,
    draw=draw,
    narrator=CribbageNarrator(),
    house={"novice": players.novice, "steady": players.steady, "sharp": players.sharp},
    picture=("# # # #  ", "        S", "H C D S  "),
    lesson=LESSON,
    badges=_BADGES,
)
