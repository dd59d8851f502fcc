"""Who is on, and watching one of them."""

from carddoor.app.flows.duels import entrances as duels
from carddoor.app.flows.room import badges
from carddoor.app.port import UI
from carddoor.app.requests import CardOf, Invitation
from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.errors import Refusal
from carddoor.features.talk.ignoring import ignored_by


async def who_is_on(ui: UI) -> None:
    while chosen := await ui.who(await ui.session.db.read(nodes.who)):
        with ui.refusals():
            if isinstance(chosen, Invitation):
                await duels.invite(ui, chosen.caller)
            elif isinstance(chosen, OnNode):
                await _watch(ui, chosen)
            elif isinstance(chosen, CardOf):
                await badges.show_card(ui, chosen.account_id)
        if ui.is_text:
            return


async def _watch(ui: UI, caller: OnNode) -> None:
    if caller.call_id == ui.session.call_id:
        raise Refusal("That is you.")
    unwelcome = await ui.session.db.read(ignored_by, caller.account_id)
    if not caller.watchable or ui.session.account_id in unwelcome:
        raise Refusal(f"{caller.user} prefers not to be watched.")
    if await duels.watch(ui, caller):
        return
    with ui.session.doing(f"Watching node {caller.node}", watching=caller.call_id):
        await ui.watch(caller)
