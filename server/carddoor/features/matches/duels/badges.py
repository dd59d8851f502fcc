"""What duels add to a player's card: three badges, and a rating at each game."""

from datetime import datetime

from carddoor.domain.scores.summaries import Span, Summary, Sums
from carddoor.domain.transaction import Transaction
from carddoor.features.badges.card import CardFigure
from carddoor.features.badges.catalog import ListedBadge
from carddoor.features.badges.earned import BadgeSource, Earned
from carddoor.features.matches.duels import lists, ratings
from carddoor.features.matches.duels.duel import DEALS
from carddoor.features.matches.duels.rating_book import SECOND
from carddoor.sdk import AnySpec
from carddoor.store.schema import StoredMatch, StoredSeat

_WINS = lists.WINS.order_by(StoredMatch.closed_at, StoredMatch.id).limit(1)
_OVER_A_PLAYER = _WINS.where(SECOND.house.is_(None))
_SWEEP = _OVER_A_PLAYER.where(StoredSeat.points == DEALS)
_OVER_SHARP = _WINS.where(SECOND.house == "sharp")
_FIRST_WINS = {
    ListedBadge("duellist", "Duellist", "Beat another player in a duel"): _OVER_A_PLAYER,
    ListedBadge("clean-sweep", "Clean sweep", "Take all 3 deals from a player"): _SWEEP,
    ListedBadge("house-breaker", "House-breaker", "Beat the sharp house in a duel"): _OVER_SHARP,
}


@Summary
def _first_wins(tx: Transaction, span: Span, sums: Sums) -> None:
    for badge, query in _FIRST_WINS.items():
        if win := tx.row(query, **span):
            first = [win.closed_at.isoformat(), win.id]
            sums[badge.key] = min(first, sums.get(badge.key, first))


def earned(tx: Transaction, account_id: int) -> list[Earned]:
    firsts = _first_wins.of_player(tx, account_id)
    return [
        Earned(badge, datetime.fromisoformat(first[0]), match_id=first[1])
        for badge in _FIRST_WINS
        if (first := firsts.get(badge.key))
    ]


BADGES = BadgeSource(tuple(_FIRST_WINS), earned)


def rating(tx: Transaction, account_id: int, game: AnySpec) -> CardFigure | None:
    if game.duels != "rated":
        return None
    own = ratings.of_player(tx, account_id, game.key)
    points = f"{own.points:,}{'?' * own.provisional}" if own else "none"
    return CardFigure(20, "Rating", points, shows_play=bool(own), stands_out=True)
