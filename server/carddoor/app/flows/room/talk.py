"""The wall, and what can be typed there or at a table."""

import re

from carddoor.app.port import UI
from carddoor.app.requests import Question
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.domain.presence import nodes
from carddoor.domain.social import messages, wall
from carddoor.domain.social.lines import LONGEST, Line
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.sdk import series

COMMANDS = "/msg HANDLE TEXT is private. /ignore HANDLE, /unignore HANDLE and /quiet spare you."
MOST_IGNORED = 100

_HANDLE_AND_REST = re.compile(r"""\s*(?:["“](.+?)["”]|(\S+))\s*(.*)""", re.DOTALL)


async def at_the_wall(ui: UI) -> None:
    session = ui.session
    await session.db.read(wall.check_open)
    await collect_messages(session)
    view = ui.wall(await session.db.read(wall.latest))
    with session.doing("At the wall"):
        session.chat.is_open = True
        try:
            while typed := await view.next_line(await _handles(session)):
                with ui.refusals():
                    await _take(ui, typed)
        finally:
            session.chat.is_open = False


async def aside(ui: UI, typed: str) -> None:
    """`/` was pressed at a table, and `typed` came with it. That may be the rest of a command."""
    typed = (typed or await ui.ask_line(await _handles(ui.session)) or "").strip()
    if typed not in ("", "/") and not await _obey(ui, typed):
        await _take(ui, typed)


async def _take(ui: UI, typed: str) -> None:
    if not typed.startswith("/"):
        await ui.session.db.write(wall.say, ui.session.account_id, typed)
    elif not await _obey(ui, typed[1:]):  # a mistyped /msg must not be posted
        raise Refusal(f'"{printable(typed.split()[0], 20)}"? {COMMANDS}')


async def collect_messages(session: Session) -> list[Line]:
    """Those that were waiting, which now count as shown."""
    if not (player := session.player):
        return []
    if waiting := await session.db.read(messages.waiting_for, player):
        await session.db.write(messages.mark_shown, [line.id for line in waiting])
    wanted = [line for line in waiting if line.reaches(session.preferences)]
    session.chat.note(*wanted)
    return wanted


async def _handles(session: Session) -> list[str]:
    """For completion: who is on, and who has spoken."""
    names = {caller.user for caller in await session.db.read(nodes.who)}
    names |= {line.user for line in (*session.services.wall, *session.chat.private)}
    return sorted(f'"{name}"' if " " in name else name for name in names - {session.name})


async def _obey(ui: UI, typed: str) -> bool:
    """Whether it was a command."""
    verb, _, rest = typed.partition(" ")
    named = _HANDLE_AND_REST.fullmatch(rest)
    match verb.lower(), named:
        case "msg", _:
            if not (named and named[3]):
                raise Refusal('Type /msg HANDLE TEXT. A handle with spaces goes in "quotes".')
            await send(ui, named[1] or named[2], named[3])
        case "ignore" | "unignore" as verb, _:
            await _ignore(ui, rest.strip().strip('"“”'), verb == "ignore")
        case "quiet", None:
            await ui.session.prefer(quiet=not ui.session.preferences.quiet)
            is_quiet = ui.session.preferences.quiet
            ui.say("Talk will wait for you at the wall." if is_quiet else "You hear talk again.")
        case "help" | "?", None:
            ui.say(COMMANDS)
        case _:
            return False
    return True


async def write_to(ui: UI, handle: str) -> None:
    intro = [f"A message for {handle}. Only they will see it."]
    if text := await ui.ask(Question("Message", "Message", intro, longest=LONGEST)):
        await send(ui, handle, text)


async def send(ui: UI, handle: str, text: str) -> None:
    line, is_on = await ui.session.db.write(messages.send, ui.session.account_id, handle, text)
    ui.session.chat.note(line)
    ui.say(f"Sent to {line.to}." if is_on else f"{line.to} will get it at their next call.")


async def _ignore(ui: UI, handle: str, ignore: bool) -> None:
    session, ignoring = ui.session, set(ui.session.preferences.ignoring)
    if not handle:
        players = await session.db.read(lambda tx: [accounts.get(tx, each) for each in ignoring])
        names = sorted(player.handle for player in players if player)
        ui.say(f"You are ignoring {series(names) if names else 'nobody'}.")
        return
    other = await session.db.read(accounts.require, handle)
    if other.id == session.account_id:
        raise Refusal("That is you.")
    if ignore and len(ignoring) >= MOST_IGNORED:
        raise Refusal(f"You can ignore at most {MOST_IGNORED} players. /quiet silences the lot.")
    ignoring = ignoring | {other.id} if ignore else ignoring - {other.id}
    await session.prefer(ignoring=tuple(sorted(ignoring)))
    ui.say(f"You are {'now' if ignore else 'no longer'} ignoring {other.handle}.")
