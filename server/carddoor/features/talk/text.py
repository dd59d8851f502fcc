"""The wall in text mode."""

from collections.abc import Sequence

from carddoor.features.talk.addressing import HELP
from carddoor.features.talk.chat import how_to_reply, speaker
from carddoor.features.talk.lines import TalkLine
from carddoor.ui.text.dialogue import LONGEST_LINE, PAGE, Dialogue


class Wall:
    def __init__(self, dialogue: Dialogue, lines: Sequence[TalkLine]) -> None:
        session = dialogue.session
        self._dialogue, self._unread = dialogue, session.chat.among(lines, session.preferences)
        dialogue.say("" if self._unread else "Nothing is on the wall yet.")
        self._read_back()
        keys = "Enter goes back, /more reads back."
        if session.player:
            dialogue.say(f"Type a line for the wall. {keys} {HELP}")
        else:
            dialogue.say(f"Join to have your say. {keys}")

    def _read_back(self) -> None:
        self._unread, page = self._unread[:-PAGE], self._unread[-PAGE:]
        zone = self._dialogue.session.settings.zone
        self._dialogue.say(*(f"{each.at.astimezone(zone):%a %H:%M}, {said(each)}" for each in page))

    async def next_line(self, handles: Sequence[str]) -> str | None:
        while (typed := await ask_line(self._dialogue, handles)).lower() == "/more":
            self._dialogue.say("" if self._unread else "That is all of it.")
            self._read_back()
        return typed


async def ask_line(dialogue: Dialogue, handles: Sequence[str]) -> str:
    chat = dialogue.session.chat

    def prompt() -> str:
        if to := chat.aim.to:
            return f"To {to} alone. Say: "
        return "To the wall. Say: " if dialogue.session.connection.is_terminal else "Say: "

    if draft := chat.take_draft():
        dialogue.say("Mend the line, or erase it with Ctrl-U.")
        chat.aim = chat.aim._replace(to=chat.aim_of_line.to)  # so that the prompt is true of it
    typed = await dialogue.console.ask(
        prompt, text=draft, longest=LONGEST_LINE, history=chat.history, words=lambda: handles
    )
    return typed.strip()


def tell(dialogue: Dialogue, line: TalkLine) -> None:
    """A script hears the wall only if it has gone there."""
    session = dialogue.session
    if line.to or session.chat.is_open or session.connection.is_terminal:
        dialogue.say(said(line) + how_to_reply(line, bool(session.seat or session.chat.is_open)))


def said(line: TalkLine) -> str:
    return f"{speaker(line)}{'' if line.to else ' says'}: {line.text}"
