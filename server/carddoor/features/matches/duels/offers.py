"""How a duel comes about: offered, taken up, declined or withdrawn.

Each of these first takes one lock on all offers, which keeps a player to one live duel and the
limits exact. No duel in play waits for that lock, and nor does anything else on the board.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import func, true

from carddoor.config.settings import Settings
from carddoor.domain.accounts import accounts
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.clock import DAY
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, codes, turns
from carddoor.features.matches.advancing import advance, seated
from carddoor.features.matches.duels import badges, lists
from carddoor.features.matches.duels.duel import CHALLENGER, OPPONENT, REMATCH, Duel
from carddoor.features.matches.duels.lists import IS_LIVE, IS_TAKEN_UP
from carddoor.features.matches.duels.rating_book import DUELS, FIRST, SECOND
from carddoor.features.matches.events import LobbyChanged, MatchChanged
from carddoor.features.matches.match import State
from carddoor.features.talk.ignoring import ignored_by
from carddoor.games.cards import Deal
from carddoor.sdk import AnySpec
from carddoor.store.schema import StoredMatch

MOST_WAITING = 10  # challenges from one player, and challenges to one
RATED_A_DAY = 3  # between one pair
HOUSE_DUELS_KEPT = 20  # for each player, since they are unlimited
# Of those made to a named player and not taken up.
INVITATIONS, INVITATIONS_IN = 5, timedelta(minutes=10)
CHALLENGES, CHALLENGES_IN = 15, timedelta(hours=1)

JOIN_FIRST = "Guests can duel the house. Join to duel other players."

_OFFERS = "duel offers"
_GONE = "That duel is no longer on offer."
_HOW_MANY = DUELS.with_only_columns(func.count())


class Terms(NamedTuple):
    game: AnySpec
    deals: Sequence[Deal]  # freshly shuffled
    live: bool
    count_in: timedelta  # from the taking up of a live duel to its first deal
    rematch: bool = False


@concurrent
def seek(tx: Transaction, holder: Holder, terms: Terms, other_id: int | None = None) -> Duel | None:
    """Take up what that player, or anyone, has offered; and failing that, make the offer.

    It is one transaction, so two who ask for each other at once get one duel. Deals can be slow
    to find, so the terms may at first have none: None is returned if they prove to be needed.
    """
    tx.lock(_OFFERS)
    player = _player(tx, holder)
    check_game(tx.settings, terms.game.key)
    if other_id == player.id:
        raise Refusal("A duel needs somebody else. The house is always willing.")
    alike = (StoredMatch.game == terms.game.key, IS_LIVE if terms.live else ~IS_LIVE)
    theirs = FIRST.account_id == other_id if other_id else true()
    if offered := lists.on_offer(tx, player.id, *alike, theirs):
        return accept(tx, holder, offered[0].id, terms.count_in)
    if other_id is not None:
        _check_invitation(tx, player, other_id, terms.live)
    if terms.live:
        _make_free(tx, holder)
    else:
        _check_room(tx, player, other_id)
    if not terms.deals:
        return None
    duel = _create(
        tx,
        holder,
        terms,
        {"account_id": other_id},
        rated=terms.game.duels == "rated",
        title=REMATCH if terms.rematch else None,
        code=None if terms.live or other_id else codes.new(tx),
    )
    if not terms.live:  # a live offer is shown for as long as it stands: see invitations.py
        duel.tell(tx, OPPONENT, f"{duel.headline(OPPONENT)} See U at the menu.")
        turns.deal(tx, duel.id, holder)
    return Duel.get(tx, duel.id)


@concurrent
def against_house(tx: Transaction, holder: Holder, terms: Terms, level: str) -> Duel:
    tx.lock(_OFFERS)
    check_game(tx.settings, terms.game.key)
    if level not in terms.game.house:
        raise Refusal(f"The house does not play {terms.game.title} as {level}.")
    if holder.player:
        _player(tx, holder)
    _make_free(tx, holder)
    _forget_old_house_duels(tx, holder)
    starts_at = tx.now + terms.count_in
    return _create(tx, holder, terms, {"house": level}, disposable=True, started_at=starts_at)


def _forget_old_house_duels(tx: Transaction, holder: Holder) -> None:
    """Deletes all but the caller's latest duels with the house, and any that a badge rests on."""
    player = holder.player
    own = FIRST.account_id == player.id if player else FIRST.guest_call == holder.call_id
    earlier = DUELS.where(own, StoredMatch.disposable).with_only_columns(StoredMatch.id)
    kept = {badge.match_id for badge in badges.earned(tx, player.id)} if player else set()
    old = set(sorted(tx.values(earlier), reverse=True)[HOUSE_DUELS_KEPT - 1 :]) - kept
    advancing.discard(tx, StoredMatch.id.in_(old))


@concurrent
def accept(tx: Transaction, holder: Holder, duel_id: int, count_in: timedelta) -> Duel:
    """Takes up an offer. Of two who accept at once, the second is refused."""
    tx.lock(_OFFERS)
    advancing.lock(tx, duel_id)
    player = _player(tx, holder)
    if not (found := lists.on_offer(tx, player.id, StoredMatch.id == duel_id)):
        raise Refusal(_GONE)
    [duel] = found
    check_game(tx.settings, duel.game)
    challenger_id = duel.seats[CHALLENGER].account_id or 0
    if duel.live:
        advancing.check_time(tx, duel.deals, duel.minutes)
        _make_free(tx, holder)
    pair = (seated(player.id), seated(challenger_id), StoredMatch.rated)
    today = _HOW_MANY.where(*pair, StoredMatch.started_at >= tx.end_of(tx.today - DAY))
    is_rated = duel.rated and tx.row(today)[0] < RATED_A_DAY
    tx.update(StoredMatch, duel_id, rated=is_rated, started_at=tx.now + count_in * duel.live)
    tx.run(advancing.SET_SEAT, match=duel_id, seat=OPPONENT, **advancing.seat_for(holder))
    duel = advance(tx, duel_id, Duel)
    if not duel.live:
        duel.tell(tx, CHALLENGER, f"{player.handle} has taken up your {duel.game_title} challenge.")
    tx.publish(MatchChanged(duel_id))
    tx.publish(LobbyChanged())
    return duel


@concurrent
def decline(tx: Transaction, account_id: int, duel_id: int) -> None:
    tx.lock(_OFFERS)
    duel = advance(tx, duel_id, Duel)
    if duel.state is not State.WAITING or duel.seat_of(account_id) != OPPONENT:
        raise Refusal(_GONE)
    advancing.close(tx, duel, State.DECLINED)
    if not duel.live:  # whoever made a live offer is waiting at it
        duel.tell(tx, CHALLENGER, duel.headline(CHALLENGER))


@concurrent
def refuse_all(tx: Transaction, account_id: int) -> None:
    """Declines those that are waiting. The player's `invitations` preference stops any more."""
    tx.lock(_OFFERS)
    for duel in lists.waiting(tx, SECOND.account_id == account_id):
        decline(tx, account_id, duel.id)


@concurrent
def withdraw(tx: Transaction, duel_id: int) -> Duel:
    """Ends a live offer, unless it has just been taken up, and returns the duel either way."""
    tx.lock(_OFFERS)
    duel = advance(tx, duel_id, Duel)
    if duel.live and duel.state is State.WAITING:
        advancing.close(tx, duel, State.LAPSED)
        if duel.seats[OPPONENT].account_id is None:  # no limit counts these, so none is kept
            advancing.discard(tx, StoredMatch.id == duel_id)
    return duel


def check_game(settings: Settings, key: str) -> AnySpec:
    check_enabled(settings)
    if not (game := settings.offered(key)).duels:
        raise Refusal(f"{game.title} has no duels.")
    return game


def _player(tx: Transaction, holder: Holder) -> Player:
    if holder.player is None:
        raise Refusal(JOIN_FIRST)
    seating.check_account(tx, holder.player.id)
    return holder.player


def _make_free(tx: Transaction, holder: Holder) -> None:
    """A player has one live duel at a time. An offer gives way to the next, as does the house."""
    account_id = holder.account_id
    own = lists.unclosed(tx, account_id, holder.call_id)
    for duel in (advance(tx, each.id, Duel) for each in own if each.live or each.house):
        side = duel.seat_of(account_id, holder.call_id)
        is_offer = duel.live and duel.state is State.WAITING and side == CHALLENGER
        if is_offer or (duel.house and duel.is_open):
            advancing.close(tx, duel, State.LAPSED)
        elif duel.live and side is not None and duel.awaits(side):
            raise Refusal(f"Finish your live duel with {duel.seats[1 - side].name} first.")


def _check_invitation(tx: Transaction, player: Player, other_id: int, live: bool) -> None:
    other = Player.of(tx, accounts.row_of(tx, other_id))
    if other.locked or not other.preferences.invitations:
        raise Refusal(f"{other.handle} is not taking invitations to duels.")
    most, period = (INVITATIONS, INVITATIONS_IN) if live else (CHALLENGES, CHALLENGES_IN)
    named = (FIRST.account_id == player.id, SECOND.account_id.is_not(None), ~IS_TAKEN_UP)
    lately = (IS_LIVE if live else ~IS_LIVE, StoredMatch.made_at > tx.now - period)
    if tx.row(_HOW_MANY.where(*named, *lately))[0] >= most:
        kind, minutes = "invitations" if live else "challenges", period // timedelta(minutes=1)
        raise Refusal(f"That is {most} {kind} not taken up in {minutes} minutes. Please wait.")


def _check_room(tx: Transaction, player: Player, other_id: int | None) -> None:
    if len(lists.waiting(tx, ~IS_LIVE, FIRST.account_id == player.id)) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} challenges waiting, which is the most.")
    is_heard = FIRST.account_id.not_in(ignored_by(tx, other_id))  # the rest take no room
    theirs = (
        lists.waiting(tx, ~IS_LIVE, SECOND.account_id == other_id, is_heard) if other_id else []
    )
    if len(theirs) >= MOST_WAITING:
        name = theirs[0].seats[OPPONENT].name
        raise Refusal(f"{name} has {MOST_WAITING} challenges waiting, which is the most.")


def _create(
    tx: Transaction, holder: Holder, terms: Terms, opponent: dict[str, Any], **columns: Any
) -> Duel:
    own = advancing.seat_for(holder)
    columns.update(call_id=holder.call_id, minutes=terms.game.duel_minutes if terms.live else None)
    return advancing.create(tx, Duel, terms.game, terms.deals, [own, opponent], **columns)


def check_enabled(settings: Settings) -> None:
    if not settings.duels.enabled:
        raise Refusal("Duels are turned off on this board.")
