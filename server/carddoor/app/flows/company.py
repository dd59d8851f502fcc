"""Who is on, and watching one of them."""

from carddoor.app.port import UI
from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.errors import Refusal


async def who_is_on(ui: UI) -> None:
    while chosen := await ui.who(await ui.session.db.read(nodes.who)):
        if isinstance(chosen, OnNode):
            with ui.refusals():
                await _watch(ui, chosen)
        if ui.is_text:
            return


async def _watch(ui: UI, caller: OnNode) -> None:
    if caller.call_id == ui.session.call_id:
        raise Refusal("That is you.")
    if not caller.watchable:
        raise Refusal(f"{caller.user} prefers not to be watched.")
    with ui.session.doing(f"Watching node {caller.node}", watching=caller.call_id):
        await ui.watch(caller)
