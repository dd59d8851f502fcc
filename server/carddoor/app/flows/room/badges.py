"""A word at the table for a badge just earned, and a player's card."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.session import Session
from carddoor.domain.scores import player_card
from carddoor.errors import Refusal
from carddoor.features.badges import earned, tally
from carddoor.features.badges.earned import Earned
from carddoor.features.badges.tally import BadgeCount
from carddoor.features.talk import flows
from carddoor.sdk import AnySpec, words

_counting: set[asyncio.Task[None]] = set()  # the loop itself keeps no hold on a task


async def show_card(ui: UI, account_id: int | None, game: AnySpec | None = None) -> None:
    session = ui.session
    if account_id is None:
        raise Refusal("Guests have no card.")
    await _counted(session, account_id)
    card = await session.db.read(player_card.of_player, account_id)
    may_write = session.account_id not in (None, account_id) and session.settings.wall.enabled
    if await ui.player_card(card, game or session.last_game, may_write):
        await flows.write_to(ui, card.user)


async def after_game(ui: UI, seat: Seat) -> None:
    """Text comes in order, but a screen shows the result first and the word when it comes."""

    def is_new(each: Earned) -> bool:
        return each.game_id == seat.table.id and not each.match_id

    if tally.may_earn(seat.play, seat.table.mode):
        await _tell(ui.session, is_new, of_duels=False, wait=ui.is_text)


async def after_duel(session: Session, duel_id: int) -> None:
    await _tell(session, lambda each: each.match_id == duel_id, of_duels=True, wait=True)


async def _tell(
    session: Session, is_new: Callable[[Earned], bool], of_duels: bool, wait: bool
) -> None:
    """A long history is counted through once. Play goes on meanwhile, and the word comes later."""

    async def tell(account_id: int) -> None:
        with suppress(Refusal):  # the badge stands, told or not
            held = earned.by_games(await _counted(session, account_id))
            held += await session.db.read(earned.by_duels, account_id) if of_duels else []
            if new := [each.badge for each in held if is_new(each)]:
                titles = words.series(badge.title for badge in new)
                one = f"New badge: {titles} ({new[0].about[:1].lower()}{new[0].about[1:]})."
                session.announce(one if len(new) == 1 else f"New badges: {titles}.")

    if session.account_id:
        _counting.add(task := asyncio.create_task(tell(session.account_id)))
        task.add_done_callback(_counting.discard)
        if wait:
            await asyncio.wait([task], timeout=session.services.limits.save_wait)


async def _counted(session: Session, account_id: int) -> BadgeCount:
    while not (counted := await session.db.read(tally.if_near, account_id)):
        await session.db.write_with_moves(tally.catch_up, account_id)
    return counted
