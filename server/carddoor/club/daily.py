"""The daily deal: the same cards for everybody, one attempt, and a table of its own."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import case, exists, select
from sqlmodel import col

from carddoor.club import standings
from carddoor.club.books import Books
from carddoor.club.clock import DAY
from carddoor.club.standings import UNRANKED, Standing
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.rules import Ending
from carddoor.store.tables import Account, DailyDeal, Mode, Node, StoredGame

_IS_DAILY = col(StoredGame.mode) == Mode.DAILY.value


@dataclass(frozen=True)
class Attempt:
    game_id: int
    score: int
    finished: bool


def todays_deal(books: Books, game: str) -> Deal | None:
    stored = books.session.get(DailyDeal, (game, books.today))
    return parse_deal(stored.cards) if stored else None


def settle(books: Books, game: str, candidate: Deal) -> Deal:
    """Today's deal: the candidate, unless somebody was first."""
    if deal := todays_deal(books, game):
        return deal
    books.add(DailyDeal(game=game, day=books.today, cards=" ".join(candidate)))
    return candidate


def attempt(books: Books, account_id: int, game: str, day: date | None = None) -> Attempt | None:
    query = select(
        col(StoredGame.id), col(StoredGame.score), col(StoredGame.ended_at).is_not(None)
    ).where(
        col(StoredGame.account_id) == account_id,
        col(StoredGame.game) == game,
        col(StoredGame.dealt_on) == (day or books.today),
        _IS_DAILY,
    )
    row = books.run(query).first()
    return Attempt(*row) if row else None


def is_secret(books: Books, game: str, day: date) -> bool:
    """A deal is kept secret through its day, and while anyone is finishing it after midnight."""
    on_screen = exists().where(
        col(StoredGame.game) == game,
        _IS_DAILY,
        col(StoredGame.day) == day,
        col(StoredGame.ended_at).is_(None),
        col(StoredGame.held_by).in_(select(col(Node.call_id))),
    )
    return day >= books.today or bool(books.run(select(on_screen)).scalar())


def table(books: Books, game: str, day: date, limit: int | None = None) -> list[Standing]:
    """Finished attempts, best first."""
    won = case((col(StoredGame.ending) == Ending.WON.value, 1), else_=0)
    query = (
        select(col(Account.id), col(Account.handle), col(StoredGame.score), won)
        .join_from(StoredGame, Account)
        .where(col(StoredGame.game) == game, _IS_DAILY, col(StoredGame.day) == day)
        .where(col(StoredGame.ended_at).is_not(None), ~col(StoredGame.voided))
        .where(col(StoredGame.account_id).not_in(UNRANKED.correlate(None)))
        .order_by(col(StoredGame.score).desc(), col(StoredGame.id))
    )
    rows = books.run(query.limit(limit))
    return standings.ranked((who, user, score, 1, won, day) for who, user, score, won in rows)


def streak(books: Books, account_id: int, game: str, day: date | None = None) -> int:
    """Daily deals played on days in a row, up to `day`. Today's being unplayed is no break."""
    day = day or books.today
    query = select(col(StoredGame.dealt_on)).where(
        col(StoredGame.account_id) == account_id,
        col(StoredGame.game) == game,
        col(StoredGame.dealt_on) <= day,
        _IS_DAILY,
    )
    played = set(books.run(query).scalars())
    if day == books.today and day not in played:
        day -= DAY
    length = 0
    while day - length * DAY in played:
        length += 1
    return length
