"""Any player can read the rules, report another player and write to the sysop."""

import logging

from carddoor.app.port import UI
from carddoor.app.requests import Article, Question
from carddoor.app.services import Services
from carddoor.domain.accounts import accounts
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import house_rules, reports
from carddoor.features.talk import addressing
from carddoor.features.talk.chat import Chat
from carddoor.features.talk.lines import LONGEST

log = logging.getLogger(__name__)


class _Rules:
    were_shown = False


async def report(ui: UI, typed: str) -> None:
    session, usage = ui.session, "/report HANDLE TEXT"
    other, text = await session.db.read(addressing.player_and_text, typed, usage)
    received = session.state(Chat).private
    await session.db.write(reports.file, session.account_id, text, other.id, received)
    ui.say(f"Reported, with what {other.handle} wrote. They are not told. /ignore spares you more.")


async def tell_sysop(ui: UI, typed: str) -> None:
    if not typed:
        raise Refusal("Type /sysop TEXT.")
    await ui.session.db.write(reports.file, ui.session.account_id, typed)
    ui.say("Sent to the sysop. Any answer will reach you here, or in your news.")


async def write_to_sysop(ui: UI) -> None:
    intro = [
        "Only the sysop will see this. To report a player, type /report HANDLE TEXT at a table."
    ]
    if typed := await ui.ask(Question("Message", "Write to the sysop", intro, longest=LONGEST)):
        await tell_sysop(ui, typed)


async def rules_of(services: Services) -> list[str]:
    """A file that cannot be used keeps nobody out, and `cardsysop doctor` names its fault."""
    data_dir = services.site.places.data_dir
    try:
        return await services.db.fetch(lambda: house_rules.paragraphs(data_dir))
    except Refusal as refusal:
        log.warning("Skipping the rules. %s", refusal)
        return []


async def show_rules(ui: UI) -> None:
    ui.session.state(_Rules).were_shown = True
    if rules := await rules_of(ui.session.services):
        heading = ["The rules of this board:"] if ui.is_text else []
        await ui.show(Article("The rules", [*heading, *rules], ("RULES",)))


async def show_rules_to_newcomer(ui: UI) -> None:
    if not ui.session.state(_Rules).were_shown:
        await show_rules(ui)


async def show_rules_on_first_call(ui: UI, in_a_hurry: bool) -> None:
    """A BBS's caller, and one whom the sysop added, has not met the board's own sign-up."""

    def has_met_them(tx: Transaction, account_id: int) -> bool:
        has_signed_up = bool(accounts.row_of(tx, account_id).created_from)
        return has_signed_up or nodes.has_called_before(tx, account_id, ui.session.call_id)

    if not (player := ui.session.player) or ui.session.state(_Rules).were_shown:
        return
    if not await ui.session.db.read(has_met_them, player.id):
        await show_rules(ui)
