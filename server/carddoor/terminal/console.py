"""A connection as a teleprinter: plain lines out, typed lines in, and no escape sequences."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import accumulate

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.plaintext import graphemes, harmless, width
from carddoor.terminal import charsets
from carddoor.terminal.connection import HANG_UP_KEYS, Connection, HangUp
from carddoor.terminal.input.field import Field
from carddoor.terminal.input.keyboard import Keyboard
from carddoor.terminal.input.keys import ENTER, spelt_out

_KEY_NAMES: dict[str, str] = {Keys.Tab: "tab", Keys.Escape: "esc"}
_SPACE, _BACKSPACE = KeyPress(" "), KeyPress(Keys.Backspace, "\b")


class Console:
    """Lines in and out, in a `with` block. Reading raises HangUp on Ctrl-C, Ctrl-D or EOF."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._arrived = asyncio.Event()
        self._on_line = ""  # a prompt, and the echo of what is being typed after it
        self._cursor = 0  # how much of that is before the terminal's cursor
        self._prompt_now: Callable[[], str] | None = None  # of a question with nothing typed yet
        self.on_first_key: Callable[[], None] = lambda: None  # of each line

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
        """Prints lines. A question that is open is asked again below them."""
        text = "".join(harmless(line) + self._newline for line in lines)
        self._write(self._newline + text if self._on_line else text)
        shown, cursor = self._on_line, self._cursor
        if self._prompt_now:
            cursor = len(shown := harmless(self._prompt_now()))
        self._on_line, self._cursor = "", 0
        self._show(shown, cursor)

    def _show(self, line: str, cursor: int) -> None:
        """Change the open line with what every terminal has: backspace, and printing over."""
        old, at = self._on_line, self._cursor
        self._on_line, self._cursor = line, cursor
        if line == old:
            moves = old[at:cursor] + "\b" * width(old[cursor:at])
        elif at == len(old) and cursor == len(line) and old.startswith(line) and old.isascii():
            moves = "\b \b" * width(old[cursor:])
        else:
            same = next((n for n in range(at) if old[n] != line[n : n + 1]), at)
            if same < len(old):  # a letter whose marks have changed is written again
                same = max(n for n in accumulate(map(len, graphemes(old)), initial=0) if n <= same)
            spare = max(0, width(old) - width(line))
            moves = "\b" * width(old[same:at]) + line[same:] + " " * spare
            moves += "\b" * (spare + width(line[cursor:]))
        if self._connection.profile.via_bbs and cursor == len(line) and moves[-1:] in ("|", "@"):
            moves += charsets.CODE_BREAK  # the rest of a code would come with the next key
        if moves:
            self._write(moves)

    def _end_line(self, last_words: str = "") -> None:
        self._on_line, self._cursor, self._prompt_now = "", 0, None
        self._write(last_words + self._newline)

    async def _until_a_key(self) -> None:
        keys = self._connection.keys
        while not keys or keys[0].key in (Keys.BracketedPaste, Keys.Ignore):
            if keys:
                keys.extendleft(reversed(spelt_out(keys.popleft())))
            else:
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
        self,
        prompt: str | Callable[[], str],
        *,
        text: str = "",
        secret: bool = False,
        key_names: bool = False,
        longest: int = 200,
        history: list[str] | None = None,
        words: Callable[[], Iterable[str]] | None = None,
    ) -> str:
        """Reads one typed line. Without a terminal, the caller's own side echoes it, even a secret.

        With `key_names`, Tab or Esc on an empty line types its name, which can be heard and erased.
        Only a terminal has the keys that move the cursor, recall `history` and complete `words`.
        A prompt that is a function is asked again after each interruption, until typing begins.
        """
        await self._connection.pace()  # lines piped in ahead must not keep other callers waiting
        prompt_now = prompt if callable(prompt) else lambda: prompt
        asked, at_terminal = harmless(prompt_now()), self._connection.is_terminal
        field = Field(text, longest=longest, history=None if secret else history, words=words)
        self._connection.signal("secret", secret)
        self._show(asked + text, len(asked + text))
        self._prompt_now = None if text else prompt_now
        while (key := await self._key_after(field.text)).key is not Keys.Enter:
            if not field.text:
                asked = harmless(prompt_now())
                self.on_first_key()
            if key_names and not field.text and key.key in _KEY_NAMES:
                field.text = _KEY_NAMES[key.key]
            elif key.key is Keys.Tab and not secret and not (words and at_terminal):
                field.press(_SPACE)
            elif key.key is Keys.Delete and field.cursor == len(field.text):
                field.press(_BACKSPACE)
            elif at_terminal or key.key == key.data or key.key in (Keys.Backspace, Keys.ControlU):
                field.press(key)
            if at_terminal and not secret:
                self._show(asked + field.text, len(asked) + field.cursor)
            self._prompt_now = None if field.text else prompt_now
        self._end_line()
        return field.submit()

    async def _key_after(self, text: str) -> KeyPress:
        """Returns the next key. A script's last line gets its Enter even if it lacks a newline."""
        try:
            await self._until_a_key()
        except asyncio.CancelledError:  # the question is withdrawn
            self._end_line()
            raise
        if (
            text
            and self._connection.keys[0].key is Keys.ControlD
            and not self._connection.is_terminal
        ):
            return ENTER
        return await self.key()

    async def choose(self, prompt: str, letters: str) -> str:
        """Returns one of `letters` as soon as it is pressed, without waiting for Enter."""
        self._show(prompt, len(prompt))
        while (
            not (letter := Keyboard().as_command(await self.key()).data.lower())
            or letter not in letters
        ):
            pass
        self._end_line(letter)
        # Many will press Enter too, and at a table that would draw a card.
        if not self._connection.keys:
            await asyncio.sleep(0.4)
        if self._connection.keys and self._connection.keys[0].key is Keys.Enter:
            self._connection.keys.popleft()
        return letter
