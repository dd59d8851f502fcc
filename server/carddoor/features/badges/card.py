"""A player's card holds what anybody on the board may know of how they have played."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from carddoor.domain.accounts import accounts
from carddoor.domain.scores import form, progress, statistics
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.badges import earned, tally
from carddoor.features.badges.catalog import ListedBadge
from carddoor.features.badges.earned import Earned
from carddoor.hooks import CallHook
from carddoor.sdk import AnySpec
from carddoor.sdk.tables.spec import AnyTableSpec
from carddoor.store.schema import Account

RECENT_DAYS = 20


class CardFigure(NamedTuple):
    place: int  # Figures are listed in this order.
    name: str
    value: str
    shows_play: bool = False  # The figure proves that the player has played this game.
    stands_out: bool = False


# Given an account's id and a game, a feature may add a figure to that game's part of the card.
FIGURES = CallHook[Callable[[Transaction, int, AnySpec], CardFigure | None]]()


class AtGame(NamedTuple):
    game: AnySpec | AnyTableSpec
    figures: list[CardFigure]
    recent: list[form.Day]
    latest: Sequence[tuple[str, str]] = ()  # Days and results, for a game that has no form.

    @property
    def has_played(self) -> bool:
        return any(figure.shows_play for figure in self.figures)


# Given an account's id, a feature may add parts to the card for games that are not solitaires.
OTHER_GAMES = CallHook[Callable[[Transaction, int], Iterable[AtGame]]]()


class PlayerCard(NamedTuple):
    user: str
    since: str
    games: list[AtGame]
    badges: list[Earned]
    to_earn: list[ListedBadge]
    reached: dict[ListedBadge, int]  # This is the figure so far, for a badge that counts one.

    def how_far(self, badge: ListedBadge, of: str = " of ") -> str:
        if (figure := self.reached.get(badge)) is None:
            return ""
        return f"best {figure:,}" if badge.at_most else f"{figure:,}{of}{badge.target:,}"

    def nearness(self, badge: ListedBadge) -> float:
        """Gives the part of the way to a badge that the player has come, from 0 to 1."""
        if not (figure := self.reached.get(badge)):
            return 0
        return min(1, badge.target / figure if badge.at_most else figure / badge.target)

    @property
    def badge_count(self) -> str:
        return f"{len(self.badges)} of {len(self.badges) + len(self.to_earn)}"


def of_player(tx: Transaction, account_id: int) -> PlayerCard:
    if not (player := accounts.get(tx, account_id)):
        raise Refusal("That player is no longer on this board.")
    games = [_at_game(tx, account_id, game) for game in tx.settings.games]
    games += (each for read in OTHER_GAMES for each in read(tx, account_id))
    counted = tally.current(tx, account_id)
    badges = earned.of_player(tx, account_id, counted)
    held, on_offer = {each.badge for each in badges}, {None, *(each.game.key for each in games)}
    return PlayerCard(
        player.handle,
        f"Here since {tx.day_of(tx.get(Account, account_id).created_at):%B %Y}",
        games,
        badges,
        [badge for badge in earned.every_badge() if badge not in held and badge.game in on_offer],
        tally.figures(tx, counted),
    )


def _at_game(tx: Transaction, account_id: int, game: AnySpec) -> AtGame:
    own = statistics.of_player(tx, account_id, game.key)
    rank = progress.of_player(tx, account_id, game.key).rank
    figures = [
        CardFigure(10, "This month", f"rank {rank:,}" if rank else "no rank"),
        CardFigure(30, "Won", f"{own.won:,} of {own.played:,}", bool(own.played)),
        CardFigure(40, f"Best {game.unit}", f"{own.best_game:,}"),
        CardFigure(50, "Best day", f"{own.best_day[0] if own.best_day else 0:,}"),
        CardFigure(60, "Best month", f"{own.best_season[0] if own.best_season else 0:,}"),
        *filter(None, (figure(tx, account_id, game) for figure in FIGURES)),
    ]
    return AtGame(game, sorted(figures), form.recent(tx, account_id, game.key, RECENT_DAYS))
