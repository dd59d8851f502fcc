"""Lists who is on, and lets a caller watch one of them."""

from carddoor.app.port import UI
from carddoor.domain.presence.roster import OnNode
from carddoor.errors import Refusal
from carddoor.features.badges.flows import show_card
from carddoor.features.company import screen, text
from carddoor.features.company.acts import CALLER_ACTS, WATCH_INSTEAD, CallerAct
from carddoor.features.talk.ignoring import ignored_by
from carddoor.ui.either import in_either_mode, showing

_pick = in_either_mode(screen.pick, text.pick)
_follow = in_either_mode(showing(screen.WatchPage), text.watch)
_CARD = CallerAct(
    "K", "card", "reads its player's card", lambda ui, caller: show_card(ui, caller.account_id)
)


async def who_is_on(ui: UI) -> None:
    while picked := await _pick(ui, [_CARD, *CALLER_ACTS]):
        act, caller = picked
        with ui.refusals():
            await (act.flow if act else _watch)(ui, caller)
        if ui.is_text:
            return


async def _watch(ui: UI, caller: OnNode) -> None:
    if caller.call_id == ui.session.call_id:
        raise Refusal("That is you.")
    unwelcome = await ui.session.db.read(ignored_by, caller.account_id)
    if not caller.watchable or ui.session.account_id in unwelcome:
        raise Refusal(f"{caller.user} prefers not to be watched.")
    for show in WATCH_INSTEAD:
        if await show(ui, caller):
            return
    with ui.session.doing(f"Watching {caller.user}", watching=caller.call_id):
        await _follow(ui, caller)
