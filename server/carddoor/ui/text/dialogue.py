"""Says sentences, reads commands, and tells of whatever happens between them."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from carddoor.app.caller import Diverted
from carddoor.app.requests import Choice
from carddoor.app.session import ACCEPT, Session
from carddoor.errors import shown_by
from carddoor.plaintext import plural
from carddoor.sdk import words
from carddoor.terminal.console import Console

T = TypeVar("T")

LEAVE = ("x", "q", "esc")
BACK = ("", *LEAVE)
HELP = ("h", "?", "help")

LONGEST_LINE = 400  # characters: room for talk, and for the refusal of what is too long
PAGE = 10  # items of a list that are read out before asking
NARROWEST = 20  # columns that lines are wrapped to, whatever the terminal claims


class Dialogue:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self.console = session, console
        self.as_typed = ""  # the last command
        self._watchers = 0  # as last said

    def say(self, *lines: str) -> None:
        """A terminal's lines are broken between words. A script gets each one whole."""
        if self.session.connection.is_terminal:
            columns = max(NARROWEST, self.session.connection.size.columns - 1)
            wrapper = textwrap.TextWrapper(columns, break_long_words=False, break_on_hyphens=False)
            lines = tuple(piece for line in lines for piece in wrapper.wrap(line))
        if any(lines):
            self.console.say(*filter(None, lines))

    async def command(self, prompt: str, *, spaces: str = "") -> str:
        """Reads a line, in lower case and single-spaced. One of only spaces gives `spaces`."""
        typed = self.as_typed = await self.console.ask(
            f"{prompt}: ", key_names=True, longest=LONGEST_LINE
        )
        if typed.strip() == ACCEPT and (offer := self.session.offer):
            with self.refusals():
                raise Diverted(await offer(self.session))
            return await self.command(prompt, spaces=spaces)
        return spaces if typed.isspace() else " ".join(typed.lower().split())

    async def choose(
        self, prompt: str, choices: Mapping[str, str], *, read_out: bool = True
    ) -> str | None:
        """Asks for the key of one of the choices, and gives None if the caller goes back."""
        listing = [*listed(choices), "Enter: go back."]
        if read_out:
            self.say(*listing)
        while (key := await self.command(prompt)) not in choices:
            if key in BACK:
                return None
            self.say("" if key in HELP else "That is not one of the choices.", *listing)
        return key

    async def read_out(self, lines: Sequence[str]) -> None:
        """A terminal gets a screenful at a time. A script gets it all, and is asked nothing."""
        connection = self.session.connection
        size = max(PAGE * 2, connection.size.rows - 2) if connection.is_terminal else len(lines)
        for top in range(0, len(lines), size):
            if top and await self.command("Enter for more, X to stop") in LEAVE:
                return
            self.say(*lines[top : top + size])

    async def pick(self, prompt: str, items: Sequence[T], describe: Callable[[T], str]) -> T | None:
        """Asks for one of a numbered list, and gives None if the caller goes back."""
        heard, typed = 0, "m"
        while typed not in BACK:
            if 1 <= (number := words.number(typed) or 0) <= len(items):
                return items[number - 1]
            if typed == "m":
                page = enumerate(items[heard : heard + PAGE], heard + 1)
                self.say(*(f"{number}: {describe(item)}." for number, item in page))
                heard += PAGE
            numbers = f"a number from 1 to {len(items)}" if len(items) > 1 else "1"
            more = ", or M for more" if heard < len(items) else ""
            self.say(f"Type {numbers}{more}. Enter goes back.")
            typed = await self.command(prompt)
        return None

    def refusals(self) -> AbstractContextManager[None]:
        return shown_by(self.say)

    @contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        """Also call `listener` whenever something happens that no line of the caller's caused."""
        outer = self.session.on_change

        def both(can_wait: bool = False) -> None:
            outer(can_wait)
            listener()

        self.session.on_change = both
        try:
            yield
        finally:
            self.session.on_change = outer

    def tell_news(self) -> None:
        """Says each banner once, and any change in who is watching."""
        session = self.session
        banners, session.banners = session.banners, []
        self.say(*(each.text if each.urgent else f"News: {each.text}." for each in banners))
        if session.watchers != self._watchers:
            self._watchers = session.watchers
            watched = f"You are being watched by {plural(session.watchers, 'caller')}."
            self.say(watched if session.watchers else "Nobody is watching you now.")


def listed(choices: Mapping[str, str]) -> list[str]:
    return [f"{key.upper()}: {label}." for key, label in choices.items()]


def spoken(choice: Choice) -> str:
    return choice.said or ", ".join(filter(None, (choice.label, choice.detail)))
