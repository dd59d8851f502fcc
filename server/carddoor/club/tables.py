"""The table: sitting down to a game, and getting up from it."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, cast

from sqlalchemy import bindparam, delete, insert, select, update
from sqlmodel import col

from carddoor.club import allowances, daily, journal, nodes, notices, progress, seasons
from carddoor.club.accounts import Player
from carddoor.club.books import Books
from carddoor.club.progress import Progress
from carddoor.errors import Refusal
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.rules import AnyGame, AnyPlay, Ending
from carddoor.store import moves, totals
from carddoor.store.prepared import Change, Lookup
from carddoor.store.tables import Account, Mode, StoredGame


class NoGamesLeft(Refusal):
    pass


class NotHeld(Refusal):
    """The game has moved to another node, or has been ended or deleted."""


class Sitter(NamedTuple):
    call_id: int
    node: int
    player: Player | None  # a guest has no account


@dataclass(frozen=True)
class Order:
    """What to play. An open game of this kind and mode is resumed, and the rest then ignored."""

    game: AnyGame
    mode: Mode
    cards: Deal
    makeup_day: date | None = None
    replace: bool = False  # practice only: put away the open game and deal these cards


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    mode: Mode
    day: date
    dealt_on: date
    face_down: bool
    play: AnyPlay  # as it stood on sitting down
    resumed: bool


class HeldElsewhere(NamedTuple):
    """A live call has the game. It has been asked to save it and let go."""

    node: int


_OPEN = select(StoredGame).where(
    col(StoredGame.account_id) == bindparam("account"), col(StoredGame.ended_at).is_(None)
)
_OPEN_OF_KIND = Lookup(
    _OPEN.where(
        col(StoredGame.game) == bindparam("game"), col(StoredGame.mode) == bindparam("mode")
    )
)
_CHANGE = update(StoredGame).where(col(StoredGame.id) == bindparam("game_id"))
_DEAL = Change(insert(StoredGame).values(moves="", score=0, free_games=0, voided=False))
_ACCOUNT = Lookup(select(col(Account.locked)).where(col(Account.id) == bindparam("account")))
_PRACTICE = delete(StoredGame).where(
    col(StoredGame.game) == bindparam("game"), col(StoredGame.mode) == Mode.PRACTICE.value
)
_PLAYERS_PRACTICE = _PRACTICE.where(col(StoredGame.account_id) == bindparam("account"))
_GUESTS_PRACTICE = _PRACTICE.where(
    col(StoredGame.account_id).is_(None), col(StoredGame.dealt_in) == bindparam("call")
)


def open_games(books: Books, account_id: int) -> set[tuple[str, str]]:
    """The game and mode of each that sitting down would resume."""
    rows = books.run(_OPEN, account=account_id).all()
    return {(row.game, row.mode) for row in rows if _is_resumable(books, row)}


def _holder(books: Books, row: Any) -> int | None:
    return nodes.node_of(books, row.held_by) if row.held_by else None


def _is_resumable(books: Books, row: Any) -> bool:
    """Until its day ends; but a game on screen at midnight may be finished."""
    return row.dealt_on >= books.today or _holder(books, row) is not None


def sit(books: Books, sitter: Sitter, order: Order, insist: bool = False) -> Table | HeldElsewhere:
    """Resume the open game, or else deal. With `insist`, take it from whoever holds it."""
    account_id = sitter.player.id if sitter.player else None
    if account_id is not None:
        _check_account(books, account_id)
    kind = {"game": order.game.key, "mode": order.mode.value}
    if row := _OPEN_OF_KIND.first(books.connection, account=account_id, **kind):
        holder = _holder(books, row) if row.held_by != sitter.call_id else None
        if holder is not None:
            where = f"node {sitter.node}"
            notices.post(books, notices.Kind.TAKEOVER, where, call_id=row.held_by, game_id=row.id)
            # Yesterday's game would expire on being let go, so it is taken as it stands.
            if not insist and row.dealt_on >= books.today:
                return HeldElsewhere(holder)
        if _is_resumable(books, row) and not (order.replace and order.mode is Mode.PRACTICE):
            books.run(_CHANGE, game_id=row.id, held_by=sitter.call_id)
            play = order.game.play(parse_deal(row.cards), row.moves.split())
            return Table(row.id, order.mode, row.day, row.dealt_on, row.face_down, play, True)
        ending = row.ending or Ending.EXPIRED.value
        books.run(_CHANGE, game_id=row.id, ending=ending, ended_at=books.now, held_by=None)
    return _deal(books, sitter.call_id, account_id, order)


def _check_account(books: Books, account_id: int) -> None:
    """A call hears of the sysop's doings a moment late, and must not deal meanwhile."""
    if not (account := _ACCOUNT.first(books.connection, account=account_id)):
        raise Refusal("This account no longer exists.")
    if account.locked:
        raise Refusal("This account is locked.")


def _deal(books: Books, call_id: int, account_id: int | None, order: Order) -> Table:
    game, day, cards, season_id = order.game, books.today, order.cards, None
    if order.mode is Mode.PRACTICE:
        _discard_practice(books, call_id, account_id, game)
    elif account_id is None:
        raise Refusal("Guests play practice games. Join to play for points.")
    elif order.mode is Mode.DAILY:
        if daily.attempt(books, account_id, game.key):
            raise Refusal("You have had your one attempt at today's deal.")
        cards = daily.settle(books, game.key, cards)
    else:
        season_id = seasons.ensure(books, game.key).id
        day = _day_to_spend(books, account_id, season_id, order)
        gain = totals.Gain(account_id, season_id, game.key, day, day != books.today)
        totals.count_deal(books.connection, gain)
    face_down = books.settings.for_game(game.key).deals_face_down
    stored = _DEAL.run(
        books.connection,
        game=game.key,
        mode=order.mode.value,
        account_id=account_id,
        season_id=season_id,
        day=day,
        dealt_on=books.today,
        face_down=face_down,
        cards=" ".join(cards),
        dealt_in=call_id,
        held_by=call_id,
        started_at=books.now,
    )
    game_id = cast(int, stored.lastrowid)
    return Table(game_id, order.mode, day, books.today, face_down, game.play(cards), False)


def _day_to_spend(books: Books, account_id: int, season_id: int, order: Order) -> date:
    allowance = allowances.current(books, account_id, order.game.key, season_id)
    if allowance.left:
        return allowance.day
    if order.makeup_day is None:
        raise NoGamesLeft(f"You have no {order.game.unit}s left today.")
    if not allowance.makeups_left:
        raise Refusal("You cannot make up another day today.")
    if order.makeup_day not in allowances.missed_days(books, account_id, order.game.key):
        raise Refusal("Only a day that you missed this season can be made up.")
    return order.makeup_day


def _discard_practice(books: Books, call_id: int, account_id: int | None, game: AnyGame) -> None:
    """Only the latest is kept, so that unlimited practice cannot fill the disk."""
    if account_id is None:
        books.run(_GUESTS_PRACTICE, game=game.key, call=call_id)
    else:
        books.run(_PLAYERS_PRACTICE, game=game.key, account=account_id)


def finish(
    books: Books, sitter: Sitter, table: Table, play: AnyPlay, ending: Ending
) -> Progress | None:
    """Store the game's end. Returns where a scored game leaves its player. Raises NotHeld."""
    ending = play.ending or ending
    last = moves.Save(table.id, sitter.call_id, play, True, ending, books.now)
    if not moves.write(books.connection, [last]):
        raise NotHeld(f"This {play.game.unit} is no longer at this table.")
    player, title = sitter.player, play.game.title
    if player is None or table.mode is Mode.PRACTICE:
        return None
    if table.mode is Mode.DAILY:
        if ending is Ending.WON:
            _announce(books, player, f"won today's {title} deal")
        return None
    now = progress.of_player(books, player.id, play.game.key, table.day)
    if now.rank == 1 and progress.overtook(books, player.id, play.game.key, play.position.score):
        _announce(books, player, f"took the lead in {title} with {now.season_points:,}")
    elif ending is Ending.WON:
        _announce(books, player, f"won a {play.game.unit} of {title}")
    return now


def _announce(books: Books, player: Player, deed: str) -> None:
    journal.record(books, "news", player.handle, deed)
    notices.post(books, notices.Kind.NEWS, f"{player.handle} {deed}", account_id=player.id)
