"""Making and ending contests: the cup, a sysop's, and a player's own for friends."""

from datetime import UTC, datetime, timedelta

from carddoor.domain.accounts import accounts, boards
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing
from carddoor.features.matches.contests import contest, fixtures
from carddoor.features.matches.contests.contest import SET_CONTEST, Contest
from carddoor.features.matches.contests.fixtures import MOST_DEALS, WEEK, Fixture
from carddoor.features.matches.match import State
from carddoor.features.talk import lines
from carddoor.games.catalog import title_of
from carddoor.plaintext import harmless, plural, width
from carddoor.store.schema import StoredContest, StoredMatch

LONGEST_TITLE, LONGEST_SPAN, MOST_OWN = 60, timedelta(days=366), 3
_JUST_NOW = timedelta(minutes=1)  # An opening that is typed to the minute is not in the past.


def planned_cup(tx: Transaction) -> Fixture:
    if not (found := fixtures.cup(tx)):
        is_off = not tx.settings.cup.enabled
        raise Refusal(
            "The cup is turned off on this board." if is_off else "No game here has a cup."
        )
    return found


@concurrent
def cup(tx: Transaction) -> Fixture:
    """Gives this week's cup, and stores it if nobody has yet."""
    tx.lock("cup")
    return found if (found := planned_cup(tx)).id else contest.store(tx, found)


def bring_up(tx: Transaction) -> None:
    """Stores this week's cup, and the result of every contest whose time is up."""
    for each in fixtures.read(tx, fixtures.ALL.where(fixtures.IS_UNENDED)):
        contest.settle(tx, each)
    if fixtures.cup_game(tx):
        cup(tx)


def add(
    tx: Transaction,
    title: str,
    game: str,
    deals: int = fixtures.USUAL_DEALS,
    opens_at: datetime | None = None,
    closes_at: datetime | None = None,
    board: str | None = None,
    is_public: bool = True,
) -> Fixture:
    """Makes a sysop's contest, which opens now and lasts a week unless they say otherwise."""
    terms = _checked(tx, title, game, deals, opens_at, closes_at)
    member_id = boards.require(tx, board).id if board is not None else None
    return contest.store(tx, terms._replace(is_public=is_public, member_id=member_id))


@concurrent
def add_own(
    tx: Transaction, holder: Holder, title: str, game: str, deals: int, days: int, repeats: bool
) -> Fixture:
    """Makes a player's contest, which opens now and is entered by its code."""
    if not holder.player:
        raise Refusal("Join the board to make a contest.")
    seating.check_account(tx, account_id := holder.player.id)
    tx.lock("contests of", account_id)
    check_may_make(tx, account_id, repeats)
    check_title(tx, account_id, title)
    closes_at = tx.now.astimezone(tx.settings.zone) + (WEEK if repeats else timedelta(days=days))
    title = title.strip() or plain_title(game)
    terms = _checked(tx, title, game, deals, None, closes_at.astimezone(UTC))
    own = terms._replace(is_public=False, maker_id=account_id, repeats=repeats)
    return contest.store(tx, own, holder.call_id, [account_id])


def plain_title(game: str) -> str:
    return f"{title_of(game)} among friends"


def made_by(tx: Transaction, account_id: int) -> list[Fixture]:
    """Lists a player's own contests that are open, or that will be again."""
    own = fixtures.ALL.where(StoredContest.maker_id == account_id, fixtures.IS_UNENDED)
    return [each for each in fixtures.read(tx, own) if each.repeats or not each.is_over(tx.now)]


def check_may_make(tx: Transaction, account_id: int, repeats: bool = False) -> None:
    own = made_by(tx, account_id)
    if len(own) >= MOST_OWN:
        raise Refusal(f"You have {MOST_OWN} contests of your own open, which is the most.")
    if repeats and any(each.repeats for each in own):
        raise Refusal("You have a contest that repeats already, and may have only one.")


def check_title(tx: Transaction, account_id: int, title: str) -> None:
    """Others read a player's title, so it is held to the rules of talk. An empty one passes."""
    if title.strip():
        lines.vet(tx, accounts.row_of(tx, account_id), _tidied(title))


def _tidied(title: str) -> str:
    title = " ".join(title.split())
    if max(len(title), width(title)) > LONGEST_TITLE:
        raise Refusal(f"That title is too long: the most is {LONGEST_TITLE} characters.")
    if not title or harmless(title) != title:
        raise Refusal("A title must be one line of text.")
    return title


def _checked(
    tx: Transaction,
    title: str,
    game: str,
    deals: int,
    opens_at: datetime | None,
    closes_at: datetime | None,
) -> Fixture:
    if not 1 <= deals <= MOST_DEALS:
        raise Refusal(f"A contest has from 1 to {MOST_DEALS} deals.")
    for deed, moment, slack in (("open", opens_at, _JUST_NOW), ("close", closes_at, timedelta())):
        if moment and moment + slack <= tx.now:
            then, now = (
                f"{each.astimezone(tx.settings.zone):%Y-%m-%d %H:%M %Z}"
                for each in (moment, tx.now)
            )
            raise Refusal(f"It cannot {deed} in the past: {then} has gone, and it is now {now}.")
    opens_at = max(opens_at or tx.now, tx.now)
    closes_at = closes_at or opens_at + WEEK
    if closes_at <= opens_at:
        raise Refusal("It must close after it opens.")
    if closes_at - opens_at > LONGEST_SPAN:
        raise Refusal(f"A contest lasts {plural(LONGEST_SPAN.days, 'day')} at most.")
    return fixtures.planned(_tidied(title), game, deals, opens_at, closes_at)


def end(tx: Transaction, contest_id: int) -> Contest:
    """Closes a contest now, for good. One that has yet to open is called off."""
    found = advancing.advance(tx, contest_id, Contest)
    if not found.is_open:
        raise Refusal(f"Contest {contest_id} has ended already.")
    found.fixture = found.fixture._replace(repeats=False)
    outcome = State.LAPSED if found.state is State.WAITING else State.FINISHED
    advancing.close(tx, found, outcome).on_close(tx)
    return Contest.get(tx, contest_id)


@concurrent
def stop(tx: Transaction, contest_id: int, account_id: int) -> bool:
    """Stops a player's contest from repeating, or else drops it. Returns whether it is still on.

    Its maker cannot end one that has begun, since they could choose a moment when they led.
    """
    fixture = contest.locked(tx, contest_id)
    if fixture.maker_id != account_id or fixture.is_over(tx.now):
        raise Refusal("That is not an open contest of your own.")
    if fixture.repeats:
        tx.run(SET_CONTEST, contest=contest_id, repeats=False)
    elif tx.count(StoredMatch.room_id == contest_id):
        raise Refusal("Somebody has begun it, so it runs until it closes.")
    else:
        advancing.discard(tx, StoredMatch.id == contest_id)
    return fixture.repeats
