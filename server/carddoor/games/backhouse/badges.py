from carddoor.games.backhouse.rules import SPLIT, Backhouse
from carddoor.sdk import Badge, Ending

BADGES: list[Badge[Backhouse]] = [
    Badge(
        "one-handed",
        "One-handed",
        "Play 48 cards with no split",
        lambda play: play.position.played >= 48 and SPLIT not in play.moves,
    ),
    Badge("perfect", "Perfect hand", "Play all 52 cards", lambda play: play.ending is Ending.WON),
]
