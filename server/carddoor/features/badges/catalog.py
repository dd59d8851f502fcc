"""Lists the badges of the board itself and of each game. Other features bring more."""

from typing import NamedTuple

from carddoor.games.catalog import GAMES


class ListedBadge(NamedTuple):
    key: str  # It is public, since `user show --json` prints it.
    title: str
    about: str
    game: str | None = None  # This is the game that brings it, if any does.
    target: int = 0  # A badge that counts something is earned on reaching this figure.
    at_most: bool = False  # The figure must instead be no higher than the target.


# A month earns a medal by the number of its days on which some daily deal was won.
MEDALS = {"bronze": 10, "silver": 20, "gold": 28}

# These badges are earned by reaching a figure, and each is listed with the name of that figure.
COUNTED = {
    ListedBadge("first-win", "First win", "Win at any game", target=1): "wins",
    ListedBadge("hat-trick", "Hat-trick", "Win 3 scored games in a row", target=3): "wins running",
    ListedBadge(
        "unstoppable", "Unstoppable", "Win 10 scored games in a row", target=10
    ): "wins running",
    ListedBadge("century", "Century", "Win 100 times", target=100): "wins",
    ListedBadge("all-rounder", "All-rounder", "Win at 3 different games", target=3): "games",
    ListedBadge("sunday-best", "Sunday best", "Win a Sunday's daily deal", target=1): "Sundays",
    ListedBadge(
        "week-streak", "Seven days", "Play a daily deal 7 days running", target=7
    ): "days running",
    ListedBadge(
        "month-streak", "Thirty days", "Play a daily deal 30 days running", target=30
    ): "days running",
} | {
    ListedBadge(
        f"{medal}-month",
        f"{medal.title()} month",
        f"Win a daily deal {days} days in a month",
        target=days,
    ): "days won"
    for medal, days in MEDALS.items()
}
_BOARD = (
    *COUNTED,
    ListedBadge("day-champion", "Day's champion", "End a day with the top score"),
    ListedBadge("month-champion", "Month's champion", "End a month with the top score"),
)


def key_of(game: str, badge: str) -> str:
    return f"{game}.{badge}"


BADGES = {entry.key: entry for entry in _BOARD} | {
    (key := key_of(game.key, badge.key)): ListedBadge(
        key, badge.title, badge.about, game.key, badge.target, badge.at_most
    )
    for game in GAMES.values()
    for badge in game.badges
}
