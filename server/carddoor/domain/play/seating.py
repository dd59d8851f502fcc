"""Seats a caller at a game, by resuming or dealing it, and stores the game's end."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import bindparam, delete, select

from carddoor.domain.accounts import measures
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.play import allowances, expiry, records, seasons
from carddoor.domain.presence import claims
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.hooks import BoardHook
from carddoor.sdk.spec import AnySpec
from carddoor.store import moves, totals
from carddoor.store.schema import Account, Mode, StoredGame

# A dealer is given an account, the rules in force and any shuffled cards. It gives the rules and
# the cards to play, or None if it needs cards. It raises Refusal if the player may not play now.
Dealer: TypeAlias = Callable[[Transaction, int, AnySpec, Deal | None], tuple[AnySpec, Deal] | None]
# A feature deals the games of its own mode, which then cost no allowance.
DEALERS = BoardHook[tuple[Mode, Dealer]]()


class NoGamesLeft(Refusal):
    pass


class NotHeld(Refusal):
    """The game has moved to another node, or has been ended or deleted."""


class Holder(NamedTuple):
    call_id: int
    node: int
    player: Player | None  # a guest has no account

    @property
    def account_id(self) -> int | None:
        return self.player.id if self.player else None


@dataclass(frozen=True)
class DealRequest:
    """This says what to play. If such a game is open it is resumed, and the rest is ignored."""

    game: AnySpec
    mode: Mode
    cards: Deal | None = None  # freshly shuffled, or chosen for practice
    makeup_day: date | None = None
    replace: bool = False  # practice only: put away the open game and deal these cards
    taking_over: int | None = None  # the game that the last try found held elsewhere
    rules: AnySpec | None = None  # Practice may have its own, in place of those in force.
    moves: tuple[Move, ...] = ()  # Practice may begin with these already made.
    game_id: int | None = None  # to go back to, or in a match, which does its own dealing


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    mode: Mode
    day: date
    dealt_on: date
    play: AnyPlay  # as it stood on sitting down
    resumed: bool


class HeldElsewhere(NamedTuple):
    """A live call has the game. It has been asked to save it and let go."""

    node: int
    game_id: int
    claim: int  # to insist on, once it has stood for longer than a lease


class NeedsCards(NamedTuple):
    """There is nothing to resume and no cards are at hand, so shuffle and ask again."""

    rules: AnySpec


class Kept(NamedTuple):
    """This is an unfinished game that sitting down would resume."""

    mode: Mode
    game_id: int
    score: int
    expires_at: datetime | None  # past, if it is still on a screen. Never, in practice


_OPEN = select(StoredGame).where(
    StoredGame.account_id == bindparam("account"), StoredGame.ended_at.is_(None)
)
_OPEN_OF_KIND = _OPEN.where(
    StoredGame.game == bindparam("game"), StoredGame.mode == bindparam("mode")
).with_for_update()
_OPEN_BY_ID = (
    select(StoredGame)
    .where(StoredGame.id == bindparam("game_id"), StoredGame.ended_at.is_(None))
    .with_for_update()
)
_ACCOUNT = select(Account.id, Account.locked, Account.locked_until).where(
    Account.id == bindparam("account")
)
_PRACTICE = delete(StoredGame).where(
    StoredGame.game == bindparam("game"), StoredGame.mode == Mode.PRACTICE.value
)
_PLAYERS_PRACTICE = _PRACTICE.where(StoredGame.account_id == bindparam("account"))
_GUESTS_PRACTICE = _PRACTICE.where(
    StoredGame.account_id.is_(None), StoredGame.dealt_in == bindparam("call")
)


def kept_games(tx: Transaction, account_id: int, game: str) -> list[Kept]:
    return [
        Kept(Mode(row.mode), row.id, row.score, expiry.deadline(tx, row))
        for row in tx.rows(_OPEN, account=account_id)
        if row.game == game and not row.match_id and not expiry.has_expired(tx, row)
    ]


@concurrent
def sit(
    tx: Transaction, holder: Holder, order: DealRequest, insist: int | None = None
) -> Table | HeldElsewhere | NeedsCards:
    """Resume the open game, or else deal. To take it from its holder, `insist` on a claim."""
    account_id = holder.account_id
    if account_id is not None:
        tx.lock("player", account_id)
        check_account(tx, account_id)
    kind = {"game": order.game.key, "mode": order.mode.value}
    if order.game_id is None:  # a match that has begun is finished, whatever is turned off
        tx.settings.offered(order.game.key)  # an old game's replay can still lead here
        row = tx.row(_OPEN_OF_KIND, account=account_id, **kind)
    elif not (row := tx.row(_OPEN_BY_ID, game_id=order.game_id)):
        raise NotHeld(f"That {order.game.unit} is over.")
    if row:
        if row.held_by not in (None, holder.call_id):
            # One that seems dead is told too, since it may only have lost its lock.
            claim = claims.lodge(tx, row.id, row.held_by)
            if (node := expiry.holding_node(tx, row)) and claim != insist:
                return HeldElsewhere(node, row.id, claim)
        # One that was let go for this call is its own, though midnight came in between.
        is_kept = row.id == order.taking_over or not expiry.has_expired(tx, row)
        if is_kept and not (order.replace and order.mode is Mode.PRACTICE):
            play = records.replayed(order.game.under(row.version, row.options), row)
            tx.update(StoredGame, row.id, held_by=holder.call_id)
            claims.void(tx, row.id, holder.call_id)
            resumed = order.game_id is None or bool(play.moves)
            return Table(row.id, order.mode, row.day, row.dealt_on, play, resumed)
        if order.game_id:
            raise NotHeld(f"That {order.game.unit} is over.")
        ending = row.ending or Ending.EXPIRED.value
        tx.update(StoredGame, row.id, ending=ending, ended_at=tx.now, held_by=None)
    return _deal(tx, holder.call_id, account_id, order)


def check_account(tx: Transaction, account_id: int) -> None:
    """A call hears of the sysop's doings a moment late, and must not deal meanwhile."""
    if not (account := tx.row(_ACCOUNT, account=account_id)):
        raise Refusal("This account no longer exists.")
    measures.check(tx, account, "locked")


def rules_in_force(tx: Transaction, game: AnySpec) -> AnySpec:
    """Gives the game with the version and the options under which it would be dealt now."""
    return game.under(game.version, tx.settings.for_game(game.key).options)


def _deal(
    tx: Transaction, call_id: int, account_id: int | None, order: DealRequest
) -> Table | NeedsCards:
    tx.settings.offered(order.game.key)  # a reload may have turned it off since the menu was drawn
    game, day, cards, season_id = rules_in_force(tx, order.game), tx.today, order.cards, None
    if order.mode is Mode.PRACTICE:
        game = order.rules or game
        if cards is None:
            return NeedsCards(game)
        _discard_practice(tx, call_id, account_id, game)
    elif account_id is None:
        raise Refusal("Guests play practice games. Join to play for points.")
    elif dealer := dict(DEALERS).get(order.mode):
        if not (settled := dealer(tx, account_id, game, cards)):
            return NeedsCards(game)
        game, cards = settled
    elif order.mode is not Mode.SCORED:
        raise Refusal("That kind of game is dealt by its match.")
    elif cards is None:
        return NeedsCards(game)
    else:
        season_id = seasons.ensure(tx, game.key).id
        day = _day_to_spend(tx, account_id, season_id, order)
        totals.count_deal(tx, totals.Gain(account_id, season_id, game.key, day, day != tx.today))
    play = game.play(cards, order.moves)
    game_id = insert_game(
        tx,
        play,
        order.mode,
        account_id=account_id,
        season_id=season_id,
        day=day,
        expires=order.mode is not Mode.PRACTICE,
        dealt_in=call_id,
        held_by=call_id,
    )
    return Table(game_id, order.mode, day, tx.today, play, False)


def insert_game(tx: Transaction, play: AnyPlay, mode: Mode, **columns: Any) -> int:
    game = play.game
    return tx.insert(
        StoredGame,
        game=game.key,
        mode=mode.value,
        version=game.version,
        options=dict(game.chosen),
        cards=" ".join(play.deal),
        moves=" ".join(play.moves),
        score=play.position.score,
        free_games=play.position.free_games,
        dealt_on=tx.today,
        started_at=tx.now,
        **columns,
    )


def _day_to_spend(tx: Transaction, account_id: int, season_id: int, order: DealRequest) -> date:
    allowance = allowances.current(tx, account_id, order.game.key, season_id)
    if allowance.left:
        return allowance.day
    if order.makeup_day is None:
        raise NoGamesLeft(f"You have no {order.game.unit}s left today.")
    if not allowance.makeups_left:
        raise Refusal("You cannot make up another day today.")
    if order.makeup_day not in allowances.missed_days(tx, account_id, order.game.key):
        raise Refusal("Only a day that you missed this month can be made up.")
    return order.makeup_day


def _discard_practice(tx: Transaction, call_id: int, account_id: int | None, game: AnySpec) -> None:
    """Deletes the last practice game, so that unlimited practice cannot fill the disk."""
    if account_id is None:
        tx.run(_GUESTS_PRACTICE, game=game.key, call=call_id)
    else:
        tx.run(_PLAYERS_PRACTICE, game=game.key, account=account_id)


@concurrent
def finish(tx: Transaction, holder: Holder, table: Table, play: AnyPlay, ending: Ending) -> None:
    """Store the game's end. Raises NotHeld."""
    ending = play.ending or ending
    last = moves.Save(table.id, holder.call_id, play, True, ending, tx.now)
    if not moves.write(tx, [last]):
        raise NotHeld(f"This {play.game.unit} is no longer at this table.")
