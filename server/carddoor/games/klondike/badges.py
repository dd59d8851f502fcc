from carddoor.games.klondike.rules import DRAW, STOCK, Klondike
from carddoor.sdk import Badge, Ending, Play


def _in_one_pass(play: Play[Klondike]) -> bool:
    """Until the waste is turned over, every card of the stock is drawn just once."""
    return play.moves.count(DRAW) * play.position.draw <= STOCK


BADGES: list[Badge[Klondike]] = [
    Badge(
        "one-pass",
        "One pass",
        "Win Klondike in one pass",
        lambda play: play.ending is Ending.WON and _in_one_pass(play),
    ),
    Badge.counting(
        "straight-home",
        "Straight home",
        "Win Klondike in 75 moves",
        lambda play: -play.position.tie_break(play.moves) if play.ending is Ending.WON else None,
        75,
        at_most=True,
    ),
]
