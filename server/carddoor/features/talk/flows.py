"""The wall, and what can be typed there or at a table."""

from dataclasses import replace

from carddoor.app.port import UI
from carddoor.app.requests import Question
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.domain.presence import nodes
from carddoor.errors import Refusal
from carddoor.features.talk import addressing, ignoring, messages, wall
from carddoor.features.talk.addressing import HELP, SLASHES, Held
from carddoor.features.talk.lines import LONGEST, TalkLine
from carddoor.plaintext import printable
from carddoor.sdk import series


async def at_the_wall(ui: UI) -> None:
    session = ui.session
    await session.db.read(wall.check_open)
    if not session.connection.is_terminal:  # a person may have come to answer; a script has not
        session.chat.turn_to_wall()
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
    chat = ui.session.chat
    typed = typed or await ui.ask_line(await _handles(ui.session)) or ""
    while typed.strip() not in ("", *SLASHES):
        with ui.refusals():
            await _take(ui, typed, at_table=True)
        if not chat.draft:
            return
        typed = await ui.ask_line(await _handles(ui.session)) or ""


async def _take(ui: UI, typed: str, at_table: bool = False) -> None:
    session, chat = ui.session, ui.session.chat
    reading = addressing.read(typed, chat.aim_of_line, at_table=at_table)
    try:
        match reading.verb:
            case "ignore" | "unignore":
                await _ignore(ui, reading.text.strip('"“”'), reading.verb == "ignore")
            case "quiet":
                await session.prefer(quiet=not session.preferences.quiet)
                quiet = session.preferences.quiet
                ui.say("Talk will wait for you at the wall." if quiet else "You hear talk again.")
            case "help":
                ui.say(HELP)
            case "unknown":
                raise Held(f'"{printable(typed.split()[0], 20)}"? {HELP}')
            case "wall" if not reading.text:
                chat.turn_to_wall()
                ui.say("Your lines go on the wall.")
            case _:
                await _deliver(ui, typed, reading)
    except Held:
        # A script's next line would be added to it.
        chat.draft = typed if session.connection.is_terminal else ""
        raise


async def _deliver(ui: UI, typed: str, reading: addressing.Reading) -> None:
    session, chat = ui.session, ui.session.chat
    if sent := await session.db.write(addressing.deliver, session.account_id, typed, reading):
        _tell_sent(ui, *sent)
    elif chat.aim is chat.aim_of_line:  # no message has come since the line was begun
        chat.turn_to_wall()


async def collect_messages(session: Session) -> list[TalkLine]:
    """Those that were waiting, which now count as shown."""
    if not (player := session.player):
        return []
    if waiting := await session.db.read(messages.waiting_for, player):
        await session.db.write(messages.mark_shown, [line.id for line in waiting])
    wanted = [line for line in waiting if line.reaches(session.preferences)]
    for line in wanted:
        session.chat.receive(line)
    return wanted


async def _handles(session: Session) -> list[str]:
    """For completion: who is on, and who has spoken."""
    names = {caller.user for caller in await session.db.read(nodes.who)}
    names |= {line.user for line in (*session.services.wall, *session.chat.private)}
    return sorted(f'"{name}"' if " " in name else name for name in names - {session.name})


async def write_to(ui: UI, handle: str) -> None:
    intro = [f"A message for {handle}. Only they will see it."]
    if text := await ui.ask(Question("Message", "Message", intro, longest=LONGEST)):
        session = ui.session
        _tell_sent(ui, *await session.db.write(messages.send, session.account_id, handle, text))


def _tell_sent(ui: UI, line: TalkLine, is_on: bool) -> None:
    chat = ui.session.chat
    chat.note(line)
    if chat.aim.to and chat.aim.to == chat.aim_of_line.to:  # the rest goes to the same player
        chat.aim = chat.aim._replace(to=line.to)
    said = f"Sent to {line.to}." if is_on else f"{line.to} will get it at their next call."
    ui.say(f"{said} /wall goes back to the wall." if chat.aim.to else said)


async def _ignore(ui: UI, handle: str, ignore: bool) -> None:
    session, ignored = ui.session, ui.session.preferences.ignoring
    if not handle:
        players = await session.db.read(lambda tx: [accounts.get(tx, each) for each in ignored])
        names = sorted(player.handle for player in players if player)
        ui.say(f"You are ignoring {series(names) if names else 'nobody'}.")
        return
    other = await session.db.read(accounts.require, handle)
    if other.id == session.account_id:
        raise Refusal("That is you.")
    if session.player:
        ignored = await session.db.write(ignoring.change, session.player.id, other.id, ignore)
    else:
        ignored = ignoring.changed(ignored, other.id, ignore)
    session.adopt(replace(session.preferences, ignoring=ignored))
    if ignore and other.handle in session.chat.aim:
        session.chat.aim = addressing.Aim()
    ui.say(f"You are {'now' if ignore else 'no longer'} ignoring {other.handle}.")
