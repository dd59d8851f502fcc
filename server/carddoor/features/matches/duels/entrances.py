"""Duels as the rest of the board reaches them: by a command, and from the who list."""

from carddoor.app.flows.menus import browse, game_choices, giving
from carddoor.app.port import UI
from carddoor.app.requests import Menu
from carddoor.domain.presence.roster import OnNode
from carddoor.errors import Refusal
from carddoor.features.matches.duels import lists, offers, playing, starting
from carddoor.features.matches.duels.duel import Duel
from carddoor.sdk import AnySpec


async def by_command(game: AnySpec, live: bool, handle: str, house: str | None, ui: UI) -> None:
    """The same command brings a player back to the duel that it began."""
    session = ui.session
    other_id = await starting.account_named(session, handle) if handle else None

    def is_meant(duel: Duel) -> bool:
        players = (None, *(side.account_id for side in duel.seats))
        terms = (duel.game, duel.live, duel.house)
        return terms == (game.key, live, house) and other_id in players

    under_way = await starting.under_way(session)
    if not (duel := next(filter(is_meant, under_way), None)):
        duel = await (
            starting.against_house(session, game, house)
            if house
            else starting.seek(session, game, live, other_id)
        )
    await playing.play(ui, duel)


async def invite(ui: UI, caller: OnNode) -> None:
    session = ui.session
    if not (games := starting.games(session)):
        raise Refusal("Duels are turned off on this board.")
    if not session.player:
        raise Refusal(offers.JOIN_FIRST)
    if caller.account_id is None:
        raise Refusal("A guest can duel only the house.")
    choices = game_choices(session, lambda game: giving(game)(), among=games.__contains__)
    menu = Menu("Which game", "Duels", choices, f"Invite {caller.user}")
    if game := await browse(ui, menu):
        await playing.play(ui, await starting.seek(session, game, True, caller.account_id))


async def watch(ui: UI, caller: OnNode) -> bool:
    """False if they are at no live duel. If they are, there are no cards to see."""
    for duel in await ui.session.db.read(lists.to_watch, caller.account_id or -1):
        games = [turn.game_id for side in duel.seats for turn in side.turns]
        # A duel with the house may have been walked away from, and then waits for long.
        if caller.game_id in games if caller.game_id else not duel.house:
            await playing.watch(ui, duel)
            return True
    return False
