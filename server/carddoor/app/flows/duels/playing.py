"""One duel, from the wait for an opponent to the rematch."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from carddoor.app.duels import house, remarks
from carddoor.app.duels.seat import DuelSeat
from carddoor.app.flows import dealing, table
from carddoor.app.flows.duels import going_over, starting
from carddoor.app.flows.menus import carry_out, giving
from carddoor.app.flows.replays import Retry
from carddoor.app.flows.room import badges
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Wish
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.duels import lists, offers, ratings
from carddoor.features.matches.duels.duel import DEALS, OPPONENT, Duel
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.match import State
from carddoor.store.schema import Mode


async def play(ui: UI, duel: Duel | None) -> None:
    """And then any that it leads to."""
    while duel:
        with (
            FollowedMatch(ui.session, duel) as match,
            alongside(house.play(match)),
            ui.session.doing(f"At a {duel.game_title} duel"),
        ):
            duel = await _attend(ui, match)


async def watch(ui: UI, duel: Duel) -> None:
    with FollowedMatch(ui.session, duel) as match, ui.session.doing("Watching a duel"):
        await ui.duel(match, (), ())


async def _attend(ui: UI, match: FollowedMatch) -> Duel | None:
    was_open = match.duel.is_open
    if match.duel.live and match.duel.state is State.WAITING:
        instead = await _wait(ui, match)
        if not match.duel.started_at:
            return instead
    if match.count:
        async with match.until(lambda: not match.count):
            await ui.count_in(match)
    while match.awaits_us:
        if (seat := await DuelSeat.next_in(match)) and not await _play_deal(ui, seat):
            await _let_house_finish(match)
            return None
    return await _afterwards(ui, match, was_open)


async def _wait(ui: UI, match: FollowedMatch) -> Duel | None:
    """Until it is taken up, or the caller would rather have the duel that this returns."""
    session, invited = ui.session, match.duel.seats[OPPONENT]
    game = session.settings.offered(match.duel.game)
    practise = partial(dealing.play, ui, game, Mode.PRACTICE)
    the_house = partial(starting.house_level, ui, game)
    challenge = partial(starting.seek, session, game, False, invited.account_id)
    choices = [
        Choice("P", "Practise meanwhile", practise),
        *([Choice("H", "Play the house", the_house)] if game.house else []),
        Choice("C", "By correspondence", giving(challenge)),
    ]
    on = {caller.account_id for caller in await session.db.read(nodes.who)}
    absent = invited.user and invited.account_id not in on
    notes, instead = [f"{invited.user} is not on just now."] if absent else [], None
    try:
        with session.doing(f"Looking for a {game.title} duel"):
            async with match.until(lambda: match.duel.state is not State.WAITING):
                while not instead and (choice := await ui.duel(match, choices, notes)):
                    instead = await carry_out(ui, choice)
        if not match.duel.is_open:
            ui.say(remarks.status(match))
    finally:
        with suppress(Refusal):  # it lapses with the call in any case
            match.adopt(await session.db.write(offers.withdraw, match.duel.id))
    is_off = not match.duel.started_at  # it may have been taken up at that moment
    duel: Duel | None = await instead() if instead and is_off else None
    return duel


async def _play_deal(ui: UI, seat: DuelSeat) -> bool:
    """Whether the player is going on. When the next deal's clock starts, they are taken to it."""
    match, following = seat.match, seat.number + 1

    def is_due() -> bool:
        if following == DEALS or not seat.ending or not match.awaits_us:
            return False
        turn = match.turn(match.near, following)  # if it is dealt, they are on another node
        return match.has_come(turn.opens_at) and not turn.game_id

    async with match.until(is_due):
        async with seat:
            outcome = await table.sit(ui, seat)
        if isinstance(outcome, Retry):
            await dealing.retry(ui, outcome)
        return outcome is not Wish.LEAVE
    return True


async def _let_house_finish(match: FollowedMatch) -> None:
    if match.duel.house and not match.awaits_us:
        with suppress(TimeoutError):
            async with asyncio.timeout(match.session.services.limits.house_wait):
                await match.reached(lambda: not match.duel.is_open)


async def _afterwards(ui: UI, match: FollowedMatch, was_open: bool) -> Duel | None:
    """The scoreboard, which follows the other side to the end."""
    while True:
        shown, choice = match.duel, None
        if was_open and not (was_open := shown.is_open):
            await badges.after_duel(ui.session, shown.id)
        notes = await ui.session.db.read(_record, shown, match.near)
        async with match.until(partial(_has_moved_on, match, shown)):
            if not (choice := await ui.duel(match, _choices(ui, match), notes)):
                await _let_house_finish(match)
                return None
        if choice and isinstance(onward := await carry_out(ui, choice), Duel):
            return onward


def _has_moved_on(match: FollowedMatch, shown: Duel) -> bool:
    return (match.duel.state, match.duel.takers) != (shown.state, shown.takers)


def _choices(ui: UI, match: FollowedMatch) -> Sequence[Choice]:
    session, duel = ui.session, match.duel
    other_id = duel.seats[match.far].account_id

    async def rematch() -> Duel:
        game = session.settings.offered(duel.game)
        if duel.house:
            return await starting.against_house(session, game, duel.house)
        return await starting.seek(session, game, duel.live, other_id, rematch=True)

    is_over = duel.state is State.FINISHED and (other_id or duel.house)
    choices = [Choice("R", "Rematch", rematch, check=offers.check_enabled)] if is_over else []
    for deal in range(DEALS):
        if not duel.is_sealed(deal) and any(side.turns[deal].game_id for side in duel.seats):
            act = partial(going_over.side_by_side, ui, duel, match.near, deal)
            choices.append(Choice(str(deal + 1), f"Go over deal {deal + 1}", act))
    return choices


def _record(tx: Transaction, duel: Duel, side: int) -> list[str]:
    own, other = duel.seats[side], duel.seats[1 - side]
    if duel.is_open or own.account_id is None or other.account_id is None:
        return []
    won, lost, drawn = lists.head_to_head(tx, own.account_id, other.account_id, duel.game)
    lines = [f"Against {other.name} you have won {won}, lost {lost} and drawn {drawn}."]
    if duel.rated and (rating := ratings.of_player(tx, own.account_id, duel.game)):
        lines.append(remarks.rating(duel.game_title, rating))
    return lines
