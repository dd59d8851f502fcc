"""How a duel comes about: offered, taken up, declined or withdrawn."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, true, update

from carddoor.config.settings import Settings
from carddoor.domain.accounts import accounts
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.badges import earned
from carddoor.domain.clock import DAY
from carddoor.domain.duels import lists, reckoning, settling, turns, wording
from carddoor.domain.duels.duel import CHALLENGER, LOBBY, OPPONENT, Duel, State, topic
from carddoor.domain.play import seating
from carddoor.domain.play.seating import Holder
from carddoor.domain.social.ignoring import ignored_by
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.sdk import AnySpec
from carddoor.store.schema import StoredDuel

MOST_WAITING = 10  # challenges from one player, and challenges to one
RATED_A_DAY = 3  # between one pair
HOUSE_DUELS_KEPT = 20  # for each player, since they are unlimited
# Of those made to a named player and not taken up.
INVITATIONS, INVITATIONS_IN = 5, timedelta(minutes=10)
CHALLENGES, CHALLENGES_IN = 15, timedelta(hours=1)

JOIN_FIRST = "Guests can duel the house. Join to duel other players."

_TAKE_UP = update(StoredDuel).where(
    StoredDuel.id == bindparam("duel"),
    StoredDuel.started_at.is_(None),
    StoredDuel.outcome.is_(None),
)


class Terms(NamedTuple):
    game: AnySpec
    deals: Sequence[Deal]  # freshly shuffled
    live: bool
    count_in: timedelta  # from the taking up of a live duel to its first deal
    rematch: bool = False


def seek(tx: Transaction, holder: Holder, terms: Terms, other_id: int | None = None) -> Duel | None:
    """Take up what that player, or anyone, has offered; and failing that, make the offer.

    It is one transaction, so two who ask for each other at once get one duel. Deals can be slow
    to find, so the terms may at first have none: None is returned if they prove to be needed.
    """
    player = _player(tx, holder)
    check_game(tx.settings, terms.game.key)
    if other_id == player.id:
        raise Refusal("A duel needs somebody else. The house is always willing.")
    offered = lists.on_offer(
        tx,
        player.id,
        StoredDuel.game == terms.game.key,
        StoredDuel.minutes.is_not(None) if terms.live else StoredDuel.minutes.is_(None),
        StoredDuel.challenger_id == other_id if other_id else true(),
    )
    if offered:
        return accept(tx, holder, offered[0].id, terms.count_in)
    if other_id is not None:
        _check_invitation(tx, player, other_id, terms.live)
    if terms.live:
        _make_free(tx, holder)
    else:
        _check_room(tx, player, other_id)
    if not terms.deals:
        return None
    duel = _insert(tx, holder, terms, opponent_id=other_id, rated=terms.game.duels == "rated")
    news = (
        f"{player.handle} wants a rematch." if terms.rematch else wording.headline(duel, OPPONENT)
    )
    settling.tell(
        tx, duel, OPPONENT, f"{news} See U at the menu{', or R at the result' * terms.rematch}."
    )
    return duel if terms.live else turns.deal(tx, holder, duel.id)[0]


def against_house(tx: Transaction, holder: Holder, terms: Terms, level: str) -> Duel:
    check_game(tx.settings, terms.game.key)
    if level not in terms.game.house:
        raise Refusal(f"The house does not play {terms.game.title} as {level}.")
    if holder.player:
        _player(tx, holder)
    _make_free(tx, holder)
    _forget_old_house_duels(tx, holder)
    return _insert(tx, holder, terms, house=level, rated=False, started_at=tx.now + terms.count_in)


def _forget_old_house_duels(tx: Transaction, holder: Holder) -> None:
    """But not one that a badge rests on."""
    whose = (
        StoredDuel.challenger_id == holder.player.id
        if holder.player
        else StoredDuel.challenger_id.is_(None) & (StoredDuel.call_id == holder.call_id)
    )
    earlier = select(StoredDuel.id).where(whose, StoredDuel.house.is_not(None))
    newest_first = tx.values(earlier.order_by(StoredDuel.id.desc()))
    badges = earned.by_duels(tx, holder.player.id) if holder.player else []
    old = set(newest_first[HOUSE_DUELS_KEPT - 1 :]) - {badge.duel_id for badge in badges}
    settling.discard(tx, sorted(old))


def accept(tx: Transaction, holder: Holder, duel_id: int, count_in: timedelta) -> Duel:
    """Of two who accept at once, the second is refused."""
    player = _player(tx, holder)
    if not (found := lists.on_offer(tx, player.id, StoredDuel.id == duel_id)):
        raise Refusal("That duel is no longer on offer.")
    [duel] = found
    check_game(tx.settings, duel.game)
    challenger_id = duel.sides[CHALLENGER].account_id or 0
    if duel.live:
        _make_free(tx, holder)
    today = (StoredDuel.started_at >= tx.end_of(tx.today - DAY), StoredDuel.rated)
    start = {
        "opponent_id": player.id,
        "rated": duel.rated
        and tx.count(lists.between(player.id, challenger_id), *today) < RATED_A_DAY,
        "started_at": tx.now + count_in if duel.live else tx.now,
    }
    if not tx.run(_TAKE_UP, duel=duel.id, **start):
        raise Refusal("That duel is no longer on offer.")
    if not duel.live:
        news = f"{player.handle} has taken up your {duel.title} challenge."
        settling.tell(tx, duel, CHALLENGER, news)
    tx.publish(topic(duel.id))
    tx.publish(LOBBY)
    return reckoning.get(tx, duel.id)


def decline(tx: Transaction, account_id: int, duel_id: int) -> None:
    duel = settling.settle(tx, duel_id)
    if duel.state is not State.WAITING or duel.side_of(account_id) != OPPONENT:
        raise Refusal("That duel is no longer on offer.")
    settling.close(tx, duel, State.DECLINED)
    if not duel.live:  # whoever made a live offer is waiting at it
        news = wording.headline(reckoning.get(tx, duel_id), CHALLENGER)
        settling.tell(tx, duel, CHALLENGER, news)


def refuse_all(tx: Transaction, account_id: int) -> None:
    """Decline those that are waiting. The player's `invitations` preference stops any more."""
    for duel in lists.unclosed(tx, account_id):
        if duel.state is State.WAITING and duel.side_of(account_id) == OPPONENT:
            decline(tx, account_id, duel.id)


def withdraw(tx: Transaction, duel_id: int) -> Duel:
    """A live offer, unless it has just been taken up: the state of what is returned tells."""
    duel = settling.settle(tx, duel_id)
    if duel.live and duel.state is State.WAITING:
        settling.close(tx, duel, State.LAPSED)
        duel = reckoning.get(tx, duel_id)
        if duel.sides[OPPONENT].account_id is None:  # no limit counts these, so none is kept
            settling.discard(tx, [duel_id])
    return duel


def check_game(settings: Settings, key: str) -> AnySpec:
    if not settings.duels.enabled:
        raise Refusal("Duels are turned off on this board.")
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
    account_id = holder.player.id if holder.player else None
    for duel in lists.open_for(tx, account_id, holder.call_id):
        side = duel.side_of(account_id, holder.call_id)
        if duel.house or (duel.live and duel.state is State.WAITING and side == CHALLENGER):
            settling.close(tx, duel, State.LAPSED)
        elif duel.live and side is not None and duel.awaits(side):
            raise Refusal(f"Finish your live duel with {duel.sides[1 - side].name} first.")


def _check_invitation(tx: Transaction, player: Player, other_id: int, live: bool) -> None:
    other = Player.of(accounts.row_of(tx, other_id))
    if other.locked or not other.preferences.invitations:
        raise Refusal(f"{other.handle} is not taking invitations to duels.")
    most, period = (INVITATIONS, INVITATIONS_IN) if live else (CHALLENGES, CHALLENGES_IN)
    unanswered = tx.count(
        StoredDuel.challenger_id == player.id,
        StoredDuel.opponent_id.is_not(None),
        StoredDuel.minutes.is_not(None) if live else StoredDuel.minutes.is_(None),
        StoredDuel.started_at.is_(None),
        StoredDuel.made_at > tx.now - period,
    )
    if unanswered >= most:
        kind, minutes = "invitations" if live else "challenges", period // timedelta(minutes=1)
        raise Refusal(f"That is {most} {kind} not taken up in {minutes} minutes. Please wait.")


def _check_room(tx: Transaction, player: Player, other_id: int | None) -> None:
    def waiting(whose: Any) -> list[Duel]:
        found = lists.unclosed(tx, None, whose, StoredDuel.minutes.is_(None))
        return [duel for duel in found if duel.state is State.WAITING]

    if len(waiting(StoredDuel.challenger_id == player.id)) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} challenges waiting, which is the most.")
    is_heard = StoredDuel.challenger_id.not_in(ignored_by(tx, other_id))  # the rest take no room
    theirs = waiting((StoredDuel.opponent_id == other_id) & is_heard) if other_id else []
    if len(theirs) >= MOST_WAITING:
        name = theirs[0].sides[OPPONENT].name
        raise Refusal(f"{name} has {MOST_WAITING} challenges waiting, which is the most.")


def _insert(tx: Transaction, holder: Holder, terms: Terms, **columns: Any) -> Duel:
    rules = seating.rules_in_force(tx, terms.game)
    duel_id = tx.insert(
        StoredDuel,
        game=rules.key,
        version=rules.version,
        options=dict(rules.chosen),
        deals=[" ".join(cards) for cards in terms.deals],
        minutes=rules.duel_minutes if terms.live else None,
        challenger_id=holder.player.id if holder.player else None,
        call_id=holder.call_id,
        made_at=tx.now,
        **columns,
    )
    tx.publish(LOBBY)
    return reckoning.get(tx, duel_id)
