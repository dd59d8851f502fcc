"""This is talk in text mode."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from carddoor.features.talk.addressing import HELP
from carddoor.features.talk.chat import Chat, heard, how_to_reply
from carddoor.features.talk.lines import TalkLine
from carddoor.ui.text.dialogue import LONGEST_LINE, PAGE, Dialogue


def open_wall(dialogue: Dialogue) -> Callable[[Sequence[str]], Awaitable[str | None]]:
    """Read out the latest lines, and return the function that asks for the caller's next one."""
    session = dialogue.session
    chat, zone = session.state(Chat), session.settings.zone
    unread = heard(session, chat.wall)

    def read_back(if_none: str) -> None:
        standing = {*chat.wall, *chat.private}  # The staff may have removed some since.
        unread[:] = [each for each in unread if each in standing]
        page = [f"{each.at.astimezone(zone):%a %H:%M}, {_said(each)}" for each in unread[-PAGE:]]
        dialogue.say(*page or [if_none])
        del unread[-PAGE:]

    async def next_line(handles: Sequence[str]) -> str | None:
        while (typed := await ask_line(dialogue, handles) or "").lower() == "/more":
            read_back("That is all of it.")
        return typed

    read_back("Nothing is on the wall yet.")
    keys = "Enter goes back, /more reads back."
    if session.player:
        dialogue.say(f"Type a line for the wall. {keys} {HELP}")
    else:
        dialogue.say(f"Join to have your say. {keys}")
    return next_line


async def ask_line(dialogue: Dialogue, handles: Sequence[str]) -> str | None:
    chat = dialogue.session.state(Chat)

    def prompt() -> str:
        if to := chat.aim.to:
            return f"To {to} alone. Say: "
        return f"To {chat.hearers}. Say: " if dialogue.session.connection.is_terminal else "Say: "

    if draft := chat.take_draft():
        dialogue.say("Mend the line, or erase it with Ctrl-U.")
        chat.aim = chat.aim._replace(to=chat.aim_of_line.to)  # so that the prompt is true of it
    typed = await dialogue.console.ask(
        prompt, text=draft, longest=LONGEST_LINE, history=chat.history, words=lambda: handles
    )
    return typed.strip()


def listen(dialogue: Dialogue) -> Callable[[TalkLine], None]:
    """Return the function that says each line as it arrives."""
    dialogue.console.on_first_key = dialogue.session.state(Chat).begin_line
    return partial(_tell, dialogue)


def _tell(dialogue: Dialogue, line: TalkLine) -> None:
    """A script hears the wall only if it has gone there."""
    session = dialogue.session
    if line.to or session.state(Chat).is_at_wall or session.connection.is_terminal:
        dialogue.say(_said(line) + how_to_reply(session, line))


def _said(line: TalkLine) -> str:
    return f"{line.speaker}{'' if line.to else ' says'}: {line.text}"
