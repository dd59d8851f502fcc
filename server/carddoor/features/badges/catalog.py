"""Every badge there is: the board's own, then each game's."""

from typing import NamedTuple

from carddoor.games.catalog import GAMES


class ListedBadge(NamedTuple):
    key: str  # public: `user show --json` prints it
    title: str
    about: str
    game: str | None = None  # that brings it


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
    ListedBadge("duellist", "Duellist", "Beat another player in a duel"),
    ListedBadge("clean-sweep", "Clean sweep", "Take all 3 deals from a player"),
    ListedBadge("house-breaker", "House-breaker", "Beat the sharp house in a duel"),
)


def key_of(game: str, badge: str) -> str:
    return f"{game}.{badge}"


BADGES = {entry.key: entry for entry in _BOARD} | {
    (key := key_of(game.key, badge.key)): ListedBadge(key, badge.title, badge.about, game.key)
    for game in GAMES.values()
    for badge in game.badges
}
