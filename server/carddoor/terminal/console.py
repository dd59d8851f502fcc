"""A line used as a teleprinter: plain lines out, typed lines in, no cursor movement or colour."""

import asyncio

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.plaintext import printable, width
from carddoor.terminal import charsets
from carddoor.terminal.connection import HANG_UP_KEYS, Connection, HangUp
from carddoor.terminal.editing import edited
from carddoor.terminal.keys import ENTER

_KEY_NAMES: dict[str, str] = {Keys.Tab: "tab", Keys.Escape: "esc"}
_SPACE = KeyPress(" ")


class Console:
    """Use it in a `with` block. Reading raises HangUp on Ctrl-C, Ctrl-D or the end of input."""

    def __init__(self, line: Connection) -> None:
        self._connection = line
        self._arrived = asyncio.Event()
        self._on_line = ""  # a prompt, and the echo of what is being typed after it

    def __enter__(self) -> "Console":
        self._connection.on_keys = self._arrived.set
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.stop_listening()
        if self._on_line:
            self._write(self._newline)

    @property
    def _newline(self) -> str:
        return "\r\n" if self._connection.is_terminal else "\n"

    def _write(self, text: str) -> None:
        self._connection.write(charsets.encode(text, self._connection.profile))

    def say(self, *lines: str) -> None:
        """Safe while a question is open: that is asked again below."""
        text = "".join(printable(line) + self._newline for line in lines)
        self._write(self._newline + text + self._on_line if self._on_line else text)

    async def _until_a_key(self) -> None:
        while not self._connection.keys:
            self._arrived.clear()
            await self._arrived.wait()

    async def key(self) -> KeyPress:
        if len(self._connection.keys) % 16 == 15:  # a paste must not keep other callers waiting
            await asyncio.sleep(0)
        await self._until_a_key()
        key = self._connection.keys.popleft()
        if key.key in HANG_UP_KEYS:
            raise HangUp
        return key

    async def ask(
        self, prompt: str, *, secret: bool = False, key_names: bool = False, longest: int = 200
    ) -> str:
        """One typed line. Without a terminal the caller's own side echoes, secrets too.

        With `key_names`, Tab or Esc on an empty line types its name, which can be heard and erased.
        """
        await self._connection.pace()  # lines piped in ahead must not keep other callers waiting
        self._on_line = prompt = printable(prompt)
        self._write(prompt)
        text, echo = "", self._connection.is_terminal and not secret
        while (key := await self._key_after(text)).key is not Keys.Enter:
            before = text
            if key_names and not text and key.key in _KEY_NAMES:
                text = _KEY_NAMES[key.key]
            else:
                text = edited(text, _SPACE if key.key is Keys.Tab and not secret else key, longest)
            if echo and text != before:
                self._on_line = prompt + text
                self._write(text[len(before) :] + "\b \b" * width(before[len(text) :]))
        self._on_line = ""
        self._write(self._newline)
        return text

    async def _key_after(self, text: str) -> KeyPress:
        """A script's last line counts, even with no newline after it."""
        await self._until_a_key()
        if (
            text
            and self._connection.keys[0].key is Keys.ControlD
            and not self._connection.is_terminal
        ):
            return ENTER
        return await self.key()

    async def choose(self, prompt: str, letters: str) -> str:
        """One of some letters, taken as soon as it is pressed."""
        self._on_line = prompt
        self._write(prompt)
        while not (letter := (await self.key()).data.lower()) or letter not in letters:
            pass
        self._on_line = ""
        self._write(letter + self._newline)
        # Many will press Enter too, and at a table that would draw a card.
        if not self._connection.keys:
            await asyncio.sleep(0.4)
        if self._connection.keys and self._connection.keys[0].key is Keys.Enter:
            self._connection.keys.popleft()
        return letter
