"""Hearts, as the board sees it."""

from carddoor.games.hearts import players
from carddoor.games.hearts.lesson import LESSON
from carddoor.games.hearts.narrator import HeartsNarrator
from carddoor.games.hearts.rules import LOSING_TOTAL, Hearts, play_out
from carddoor.games.hearts.view import draw
from carddoor.sdk import Option, TableBadge, TableSpec, totals

_BADGES: list[TableBadge[Hearts]] = [
    TableBadge("moon", "Moonshot", "Shoot the moon", lambda end, seat: end.shooter == seat),
    TableBadge(
        "light-touch",
        "Light touch",
        "Take no trick in a hand",
        lambda end, seat: end.shooter is None and all(t.winner != seat for t in end.tricks),
    ),
    TableBadge(
        "spoiler",
        "Spoiler",
        "Take the 1 point that stops a moon",
        lambda end, seat: not end.jack and end.points[seat] == 1 and 25 in end.points,
    ),
    TableBadge(
        "clean-hands",
        "Clean hands",
        f"Win a game to {LOSING_TOTAL} with under 25",
        lambda end, seat: (
            not end.four_hands
            and (end.places or (0,) * 4)[seat] == 1
            and totals(end.sheet, end.points)[seat] < 25
        ),
    ),
]

HEARTS = TableSpec(
    key="hearts",
    title="Hearts",
    about="Four players try not to take hearts, or the Queen of spades.",
    help=(
        "Take as few points as you can. Each heart is 1 point, and the Queen of spades is 13.",
        "Each hand begins with a pass of three cards: to the left, then right, then across, and"
        " every fourth hand not at all.",
        "The Two of clubs leads. Follow suit if you can. The highest card of the suit led takes"
        " the trick and leads the next, and Aces are high.",
        "No heart and no Queen of spades may go on the first trick, and a heart cannot be led"
        " until one has been played, unless you have nothing else.",
        "Take all 26 points and you shoot the moon: you score none, and the others 26 each.",
        "The game ends after the hand in which someone reaches 100, and the lowest total wins."
        " Whoever opens a table may choose four hands instead, and the Jack of diamonds at"
        " minus 10.",
    ),
    seats=4,
    start=Hearts.start,
    draw=draw,
    narrator=HeartsNarrator(),
    house={"novice": players.novice, "steady": players.steady, "sharp": players.sharp},
    picture=("    H    ", "  H S H  ", "    H    "),
    options=(
        Option("four_hands", False, "Four hands only"),
        Option("jack", False, "Jack of diamonds, minus 10"),
    ),
    lesson=LESSON,
    badges=_BADGES,
    play_out=play_out,
)
