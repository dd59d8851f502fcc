"""The badges of the board itself and of each game. Other features bring more."""

from typing import NamedTuple

from carddoor.games.catalog import GAMES


class ListedBadge(NamedTuple):
    key: str  # It is public, since `user show --json` prints it.
    title: str
    about: str
    game: str | None = None  # This is the game that brings it, if any does.


_BOARD = (
    ListedBadge("first-win", "First win", "Win at any game"),
    ListedBadge("hat-trick", "Hat-trick", "Win 3 scored games in a row"),
    ListedBadge("unstoppable", "Unstoppable", "Win 10 scored games in a row"),
    ListedBadge("century", "Century", "Win 100 times"),
    ListedBadge("all-rounder", "All-rounder", "Win at 3 different games"),
    ListedBadge("sunday-best", "Sunday best", "Win a Sunday's daily deal"),
    ListedBadge("week-streak", "Seven days", "Play a daily deal 7 days running"),
    ListedBadge("month-streak", "Thirty days", "Play a daily deal 30 days running"),
    ListedBadge("day-champion", "Day's champion", "End a day with the top score"),
    ListedBadge("month-champion", "Month's champion", "End a month with the top score"),
)


def key_of(game: str, badge: str) -> str:
    return f"{game}.{badge}"


BADGES = {entry.key: entry for entry in _BOARD} | {
    (key := key_of(game.key, badge.key)): ListedBadge(key, badge.title, badge.about, game.key)
    for game in GAMES.values()
    for badge in game.badges
}
