"""A player's card: what anybody on the board may know of how they have played."""

from datetime import date
from typing import NamedTuple

from carddoor.domain.accounts import accounts
from carddoor.domain.scores import form, progress, statistics
from carddoor.domain.scores.standings import Standing
from carddoor.domain.scores.statistics import Statistics
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.badges import earned
from carddoor.features.badges.catalog import BADGES, ListedBadge
from carddoor.features.badges.earned import Earned
from carddoor.features.matches.duels import ratings
from carddoor.sdk import AnySpec
from carddoor.store.schema import Account

RECENT_DAYS = 20


class AtGame(NamedTuple):
    game: AnySpec
    records: Statistics
    rank: int | None  # this season
    rating: Standing | None
    recent: list[form.Day]

    @property
    def has_played(self) -> bool:
        return bool(self.records.played or self.records.streak or self.rating)


class PlayerCard(NamedTuple):
    user: str
    joined_on: date
    games: list[AtGame]
    badges: list[Earned]
    to_earn: list[ListedBadge]


def of_player(tx: Transaction, account_id: int) -> PlayerCard:
    if not (player := accounts.get(tx, account_id)):
        raise Refusal("That player is no longer on this board.")
    games, badges = tx.settings.games, earned.of_player(tx, account_id)
    held, on_offer = {each.badge for each in badges}, {None, *(game.key for game in games)}
    return PlayerCard(
        player.handle,
        tx.day_of(tx.get(Account, account_id).created_at),
        [_at_game(tx, account_id, game) for game in games],
        badges,
        [badge for badge in BADGES.values() if badge not in held and badge.game in on_offer],
    )


def _at_game(tx: Transaction, account_id: int, game: AnySpec) -> AtGame:
    return AtGame(
        game,
        statistics.of_player(tx, account_id, game.key),
        progress.of_player(tx, account_id, game.key).rank,
        ratings.of_player(tx, account_id, game.key) if game.duels == "rated" else None,
        form.recent(tx, account_id, game.key, RECENT_DAYS),
    )
