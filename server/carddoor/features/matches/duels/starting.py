"""The ways into a duel. Each gives the duel, for `playing.play`."""

from datetime import timedelta
from functools import partial

from carddoor.app.play import solving
from carddoor.app.port import UI
from carddoor.app.requests import Action
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.errors import Refusal
from carddoor.features.matches import house
from carddoor.features.matches.duels import lists, offers
from carddoor.features.matches.duels.duel import DEALS, Duel
from carddoor.plaintext import printable
from carddoor.sdk import AnySpec


def games(session: Session) -> list[AnySpec]:
    """Lists the games that can be duelled here."""
    return [game for game in session.games if game.duels and session.settings.duels.enabled]


async def under_way(session: Session) -> list[Duel]:
    return await session.db.read(lists.to_play, session.account_id, session.call_id)


def _count_in(session: Session) -> timedelta:
    return timedelta(seconds=session.services.limits.count_in)


async def seek(
    session: Session, game: AnySpec, live: bool, other_id: int | None = None, rematch: bool = False
) -> Duel:
    terms = offers.Terms(game, (), live, _count_in(session), rematch)
    while not (duel := await session.db.write(offers.seek, session.holder, terms, other_id)):
        terms = terms._replace(deals=await solving.fresh_deals(session, game, DEALS))
    return duel


async def accept(session: Session, duel: Duel) -> Duel:
    return await session.db.write(offers.accept, session.holder, duel.id, _count_in(session))


async def against_house(session: Session, game: AnySpec, level: str) -> Duel:
    terms = offers.Terms(
        game, await solving.fresh_deals(session, game, DEALS), True, _count_in(session)
    )
    return await session.db.write(offers.against_house, session.holder, terms, level)


async def house_level(ui: UI, game: AnySpec) -> Action | None:
    """Gives the action that starts a duel with the house, at the level that the caller picks."""
    level = await house.ask_level(ui, game, "Duels")
    return partial(against_house, ui.session, game, level) if level else None


async def account_named(session: Session, handle: str) -> int:
    if player := await session.db.read(accounts.find, handle):
        return player.id
    raise Refusal(f'There is no player "{printable(handle, 40)}".')
