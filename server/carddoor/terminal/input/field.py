"""A line of text as it is typed: the same editing on a screen and in text mode.

The editing is prompt_toolkit's Buffer and its readline commands. They are called directly, since
the library's own way to them is through an Application's layout, focus and background tasks.
"""

from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import cast

from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.completion import CompleteEvent, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from carddoor.errors import Refusal
from carddoor.plaintext import graphemes

HISTORY = 50  # lines

_EDITING: dict[str, str] = {
    Keys.Left: "backward-char",
    Keys.ControlB: "backward-char",
    Keys.Right: "forward-char",
    Keys.ControlF: "forward-char",
    Keys.ControlLeft: "backward-word",
    Keys.ControlRight: "forward-word",
    Keys.Home: "beginning-of-line",
    Keys.ControlA: "beginning-of-line",
    Keys.End: "end-of-line",
    Keys.ControlE: "end-of-line",
    Keys.Backspace: "backward-delete-char",
    Keys.Delete: "delete-char",
    Keys.ControlK: "kill-line",
    Keys.ControlU: "unix-line-discard",
    Keys.ControlW: "unix-word-rubout",
    Keys.ControlY: "yank",
}
_RECALLING: dict[str, str] = {Keys.Up: "previous-history", Keys.Down: "next-history"}

_BREAK = "\r"  # stands for a newline in the buffer, so that a pasted block is edited as one line
_SILENCE = DummyOutput()


class Field:
    def __init__(
        self,
        text: str = "",
        *,
        longest: int = 200,
        history: list[str] | None = None,
        words: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        """`history` is the caller's list, oldest first, and `submit` adds to it."""
        self.longest, self._history, self._words = longest, history, words
        self._commands = _EDITING if history is None else _EDITING | _RECALLING
        self._buffer = Buffer()
        # All that the commands ask of a key's event.
        app = SimpleNamespace(clipboard=InMemoryClipboard(max_size=1), output=_SILENCE)
        event = SimpleNamespace(current_buffer=self._buffer, app=app, arg=1, is_repeat=False)
        self._event = cast(KeyPressEvent, event)
        self.text = text

    @property
    def text(self) -> str:
        """The text so far. Its only control characters are the newlines of a paste."""
        return self._buffer.text.replace(_BREAK, "\n")

    @text.setter
    def text(self, text: str) -> None:
        self._buffer.reset(Document(text.replace("\n", _BREAK)))
        # The library reads a history only in a background task. This is what that task does.
        earlier = [line.replace("\n", _BREAK) for line in (self._history or ())[-HISTORY:]]
        self._buffer._working_lines.extendleft(reversed(earlier))
        self._buffer.working_index = len(earlier)
        self._buffer.cursor_position = len(text)

    @property
    def cursor(self) -> int:
        """The number of characters before the cursor."""
        return self._buffer.cursor_position

    def press(self, key: KeyPress) -> bool:
        """Edits the text, and says whether the key was used. Too long a paste raises Refusal."""
        before = self._buffer.document
        if not isinstance(key.key, Keys):
            self._buffer.insert_text(key.data)
        elif key.key is Keys.BracketedPaste:
            self._paste(key.data)
        elif key.key in self._commands:
            for _ in range(self._steps(self._commands[key.key])):
                get_by_name(self._commands[key.key]).handler(self._event)
        elif self._words and key.key in (Keys.Tab, Keys.BackTab):
            self._complete(self._words, backwards=key.key is Keys.BackTab)
        else:
            return False
        if len(self._buffer.text) > max(self.longest, len(before.text)):
            self._buffer.document = before
        return True

    def submit(self) -> str:
        """Returns the text, adds it to the history and empties the field."""
        text = self.text
        if self._history is not None and text.strip() and self._history[-1:] != [text]:
            self._history[:] = [*self._history, text][-HISTORY:]
        self.text = ""
        return text

    def _steps(self, command: str) -> int:
        """Says how often to repeat a command, so that it passes a letter with all its marks."""
        document = self._buffer.document
        if command == "backward-char":
            return len("".join(graphemes(document.text_before_cursor)[-1:]))
        if command in ("forward-char", "delete-char"):
            return len("".join(graphemes(document.text_after_cursor)[:1]))
        return 1

    def _paste(self, text: str) -> None:
        # A copied line often brings its line's end, which is no part of a name or a password.
        text = text.strip("\n").replace("\n", _BREAK).replace("\t", " ")
        if len(text) > (room := max(0, self.longest - len(self._buffer.text))):
            raise Refusal(f"That paste has {len(text):,} characters; there is room for {room:,}.")
        self._buffer.insert_text(text)

    def _complete(self, words: Callable[[], Iterable[str]], *, backwards: bool) -> None:
        """Each press gives the next word that fits, and after the last what was typed."""
        buffer = self._buffer
        if buffer.complete_state is None:
            completer = WordCompleter(list(words()), ignore_case=True, WORD=True)
            room = self.longest - len(buffer.text)
            found = [
                each
                for each in completer.get_completions(buffer.document, CompleteEvent())
                if len(each.text) + each.start_position <= room
            ]
            if not found:
                return
            buffer.complete_state = CompletionState(buffer.document, found)
        (buffer.complete_previous if backwards else buffer.complete_next)()
