"""Who may enter a contest, and their entry."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from carddoor.domain.accounts import boards
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing
from carddoor.features.matches.advancing import SET_SEAT
from carddoor.features.matches.contests import contest, fixtures
from carddoor.features.matches.contests.contest import SET_CONTEST, ContestEntry
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.features.matches.events import ContestsChanged, MatchChanged
from carddoor.features.matches.stored import rules_of
from carddoor.features.talk.ignoring import ignored_by
from carddoor.games.cards import Deal, parse_deal
from carddoor.sdk import AnySpec
from carddoor.store.schema import MemberBoard, StoredContest, StoredMatch, StoredSeat

_OWN = select(StoredSeat).where(StoredSeat.account_id == bindparam("account"))
_OPEN_SEAT = _OWN.where(
    StoredSeat.points.is_(None), StoredSeat.match_id + 0 == bindparam("contest")
)
_OPEN_ENTRY = (
    select(StoredMatch.id)
    .join_from(StoredSeat, StoredMatch)
    .where(StoredSeat.account_id == bindparam("account"), StoredSeat.points.is_(None))
    .where(StoredMatch.room_id + 0 == bindparam("contest"))  # The sum keeps off the larger index.
)
_CARDS = select(StoredContest.cards).where(StoredContest.match_id == bindparam("contest"))


def seat_in(tx: Transaction, contest_id: int, account_id: int | None) -> Any:
    """Gives the stored row of a player's seat in a contest that has not ended, if they have one."""
    return tx.row(_OPEN_SEAT, contest=contest_id, account=account_id)


def open_entry(tx: Transaction, contest_id: int, account_id: int | None) -> int | None:
    return tx.value(_OPEN_ENTRY, contest=contest_id, account=account_id)


def why_barred(tx: Transaction, fixture: Fixture, account_id: int | None) -> str | None:
    """Says why somebody who has no seat in a contest cannot have one."""
    if fixture.member_id:
        home = boards.of_account(tx, account_id)
        if not home or home.id != fixture.member_id:
            return (
                f"That contest is for the callers of {tx.get(MemberBoard, fixture.member_id).name}."
            )
    if fixture.maker_id and account_id in ignored_by(tx, fixture.maker_id):
        return "That contest is not open to you."
    if fixture.week and not tx.settings.cup.enabled:
        return "The cup is turned off on this board."
    if fixture.game not in {game.key for game in tx.settings.games}:
        return f"{fixture.game_title} is not offered on this board just now."
    return None


def admit(tx: Transaction, fixture: Fixture, account_id: int) -> Any:
    """Gives a player a seat, which keeps the contest in their lists. Returns its stored row."""
    fixture.check_open(tx)
    if not seat_in(tx, fixture.id, account_id):
        if why := why_barred(tx, fixture, account_id):
            raise Refusal(why)
        number = contest.next_seat(tx, fixture.id)
        tx.insert(StoredSeat, match_id=fixture.id, number=number, account_id=account_id)
    return seat_in(tx, fixture.id, account_id)


@concurrent
def present_week(tx: Transaction, contest_id: int) -> Fixture:
    """Gives a contest or, if its time is up and it repeats, the week that its code has gone to."""
    fixture = contest.settle(tx, fixtures.get(tx, contest_id))
    if fixture.series_id and not fixture.code:
        weeks = fixtures.ALL.where(StoredContest.series_id == fixture.series_id)
        [fixture] = fixtures.read(tx, weeks.order_by(StoredContest.match_id.desc()).limit(1))
    return fixture


@concurrent
def by_code(tx: Transaction, contest_id: int, account_id: int | None) -> Fixture:
    """Gives a contest to somebody who has its code, and keeps it in their lists."""
    fixture = contest.locked(tx, present_week(tx, contest_id).id)
    if account_id and not fixture.is_over(tx.now):
        admit(tx, fixture, account_id)
    return fixture


@concurrent
def leave(tx: Transaction, contest_id: int, account_id: int) -> None:
    """Takes a contest off the lists of a player who has not begun it."""
    advancing.lock(tx, contest_id)
    if not (seat := seat_in(tx, contest_id, account_id)) or seat.results is not None:
        raise Refusal("You can leave a contest only before your first deal.")
    tx.run(SET_SEAT, match=contest_id, seat=seat.number, account_id=None)


def cards_of(tx: Transaction, contest_id: int) -> list[Deal]:
    """Gives its deals, or none if they are yet to be found. They are sealed: never show them."""
    return [parse_deal(each) for each in tx.value(_CARDS, contest=contest_id) or ()]


def rules_for(tx: Transaction, contest_id: int) -> AnySpec:
    """Gives the game as it was when the contest was made."""
    if not ((row := tx.get(StoredMatch, contest_id)) and (rules := rules_of(row))):
        raise Refusal("That game is not installed just now.")
    return rules


@concurrent
def keep_cards(tx: Transaction, contest_id: int, deals: Sequence[Deal]) -> None:
    """Nothing changes if another process has been quicker."""
    advancing.lock(tx, contest_id)
    if not cards_of(tx, contest_id):
        tx.run(SET_CONTEST, contest=contest_id, cards=[" ".join(each) for each in deals])
        tx.publish(ContestsChanged())


@concurrent
def enter(tx: Transaction, contest_id: int, holder: Holder) -> ContestEntry:
    """Gives the caller's entry, which is made the first time. The contest must have its cards."""
    if not holder.player:
        raise Refusal("Contests are for players. Join the board to enter.")
    seating.check_account(tx, account_id := holder.player.id)
    seat = admit(tx, fixture := contest.locked(tx, contest_id), account_id)
    if entry_id := open_entry(tx, contest_id, account_id):
        return advancing.advance(tx, entry_id, ContestEntry)
    if seat.results is not None:
        raise Refusal("You have no more deals to play in this contest.")
    if why := why_barred(tx, fixture, account_id):
        raise Refusal(why)
    tx.run(SET_SEAT, match=contest_id, seat=seat.number, results="")
    tx.publish(MatchChanged(contest_id))
    rules = rules_for(tx, contest_id)
    terms = {"game": rules.key, "version": rules.version, "options": dict(rules.chosen)}
    place = {"room_id": contest_id, "call_id": holder.call_id, "started_at": tx.now}
    own = advancing.seat_for(holder) | {"room_seat": seat.number}
    return advancing.create(
        tx, ContestEntry, None, cards_of(tx, contest_id), [own], **terms, **place
    )
