from carddoor.games.backhouse.rules import SPLIT, Backhouse
from carddoor.sdk import Badge

BADGES: list[Badge[Backhouse]] = [
    Badge.counting(
        "one-handed",
        "One-handed",
        "Play 48 cards with no split",
        lambda play: None if SPLIT in play.moves else play.position.played,
        48,
    ),
    Badge.counting(
        "perfect", "Perfect hand", "Play all 52 cards", lambda play: play.position.played, 52
    ),
]
