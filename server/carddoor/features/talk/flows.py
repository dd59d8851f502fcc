"""This is what happens at the wall, and to a line that is typed there or at a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from carddoor.app.port import UI
from carddoor.app.requests import Question
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts
from carddoor.domain.presence import roster
from carddoor.errors import Refusal
from carddoor.features.talk import addressing, circles, ignoring, messages, screen, text, wall
from carddoor.features.talk.addressing import HELP, TALK_COMMANDS
from carddoor.features.talk.chat import Chat, LatestWall
from carddoor.features.talk.lines import LONGEST, Held, TalkLine
from carddoor.plaintext import SLASHES, printable
from carddoor.sdk import series
from carddoor.ui.either import in_either_mode

_open_wall = in_either_mode(screen.open_wall, text.open_wall)
_ask_line = in_either_mode(screen.ask_line, text.ask_line)
_listen = in_either_mode(screen.listen, text.listen)


@contextmanager
def listening(ui: UI) -> Iterator[None]:
    """Within the block, lines and messages are shown to the caller as they arrive."""
    chat = ui.session.state(Chat)
    chat.on_line = _listen(ui)
    try:
        yield
    finally:
        chat.on_line = None


async def at_the_wall(ui: UI) -> None:
    session, chat = ui.session, ui.session.state(Chat)
    await session.db.read(wall.check_open)
    if not session.connection.is_terminal:  # a person may have come to answer; a script has not
        chat.turn_to_wall()
    await collect_messages(session)
    chat.wall = await session.db.read(wall.latest)
    next_line = _open_wall(ui)
    with session.doing("At the wall"):
        chat.is_at_wall = True
        try:
            while typed := await next_line(await _handles(session)):
                with ui.refusals():
                    await _take(ui, typed)
        finally:
            chat.is_at_wall, chat.wall = False, []


async def aside(ui: UI, typed: str) -> None:
    """Take one line at a table, asking for it unless it was `typed` along with the slash."""
    chat = ui.session.state(Chat)
    typed = typed or await _ask_line(ui, await _handles(ui.session)) or ""
    while typed.strip() not in ("", *SLASHES):
        with ui.refusals():
            await _take(ui, typed, at_table=True)
        if not chat.draft:
            return
        typed = await _ask_line(ui, await _handles(ui.session)) or ""


async def _take(ui: UI, typed: str, at_table: bool = False) -> None:
    session, chat = ui.session, ui.session.state(Chat)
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
                ui.say(await _help(session))
            case "unknown":
                raise Held(f'"{printable(typed.split()[0], 20)}"? {await _help(session)}')
            case "added" if reading.added:
                try:
                    await reading.added.flow(ui, reading.text)
                except Refusal as refusal:
                    raise Held(str(refusal)) from None
            case "wall" if not reading.text:
                chat.turn_to_wall()
                ui.say(
                    f"Your lines go {'on' if chat.hearers == 'the wall' else 'to'} {chat.hearers}."
                )
            case "plain" if chat.circle and chat.circle.takes_lines and not reading.to:
                await circles.say(session, chat.circle, reading.text)
            case _:
                await _deliver(ui, typed, reading)
    except Held:
        # A script's next line would be added to it.
        chat.draft = typed if session.connection.is_terminal else ""
        raise


async def _help(session: Session) -> str:
    added = [it.usage for it in TALK_COMMANDS if not it.is_listed or await it.is_listed(session)]
    return f"{HELP} Also: {', '.join(added)}." if added else HELP


async def _deliver(ui: UI, typed: str, reading: addressing.Reading) -> None:
    session, chat = ui.session, ui.session.state(Chat)
    if sent := await session.db.write(addressing.deliver, session.account_id, typed, reading):
        _tell_sent(ui, *sent)
    elif chat.aim is chat.aim_of_line:  # no message has come since the line was begun
        chat.turn_to_wall()


async def collect_messages(session: Session) -> list[TalkLine]:
    """Return the messages that were waiting for the caller, and mark them as shown."""
    if not (player := session.player):
        return []
    if waiting := await session.db.read(messages.waiting_for, player):
        await session.db.write(messages.mark_shown, [line.id for line in waiting])
    wanted = [line for line in waiting if line.reaches(session.preferences)]
    for line in wanted:
        session.state(Chat).receive(line)
    return wanted


async def _handles(session: Session) -> list[str]:
    """Return the handles that Tab completes: those who are on, and those who have spoken."""
    names = {caller.user for caller in await session.db.read(roster.who)}
    names |= {
        line.user
        for line in (*session.services.state(LatestWall).lines, *session.state(Chat).private)
    }
    return sorted(f'"{name}"' if " " in name else name for name in names - {session.name})


async def write_to(ui: UI, handle: str) -> None:
    intro = [f"A message for {handle}. Only they will see it."]
    if typed := await ui.ask(Question("Message", "Message", intro, longest=LONGEST)):
        session = ui.session
        _tell_sent(ui, *await session.db.write(messages.send, session.account_id, handle, typed))


def _tell_sent(ui: UI, line: TalkLine, is_on: bool) -> None:
    chat = ui.session.state(Chat)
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
    if ignore and other.handle in session.state(Chat).aim:
        session.state(Chat).aim = addressing.Aim()
    ui.say(f"You are {'now' if ignore else 'no longer'} ignoring {other.handle}.")
