"""Every badge there is: the board's own, then each game's."""

from typing import NamedTuple

from carddoor.games.catalog import GAMES


class Entry(NamedTuple):
    key: str  # public: `user show --json` prints it
    title: str
    about: str
    game: str | None = None  # that brings it


_BOARD = (
    Entry("first-win", "First win", "Win at any game"),
    Entry("hat-trick", "Hat-trick", "Win 3 scored games in a row"),
    Entry("unstoppable", "Unstoppable", "Win 10 scored games in a row"),
    Entry("century", "Century", "Win 100 times"),
    Entry("all-rounder", "All-rounder", "Win at 3 different games"),
    Entry("sunday-best", "Sunday best", "Win a Sunday's daily deal"),
    Entry("week-streak", "Seven days", "Play a daily deal 7 days running"),
    Entry("month-streak", "Thirty days", "Play a daily deal 30 days running"),
    Entry("day-champion", "Day's champion", "End a day with the top score"),
    Entry("month-champion", "Month's champion", "End a month with the top score"),
    Entry("duellist", "Duellist", "Beat another player in a duel"),
    Entry("clean-sweep", "Clean sweep", "Take all 3 deals from a player"),
    Entry("house-breaker", "House-breaker", "Beat the sharp house in a duel"),
)


def key_of(game: str, badge: str) -> str:
    return f"{game}.{badge}"


BADGES = {entry.key: entry for entry in _BOARD} | {
    (key := key_of(game.key, badge.key)): Entry(key, badge.title, badge.about, game.key)
    for game in GAMES.values()
    for badge in game.badges
}
