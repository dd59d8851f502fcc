"""A line of text as it is typed: the same editing on a screen and in text mode."""

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys


def edited(text: str, key: KeyPress, longest: int) -> str:
    """The text after a key. What would make it longer than `longest` is not taken."""
    if key.key in (Keys.Backspace, Keys.Delete):
        return text[:-1]
    if key.key is Keys.ControlU:
        return ""
    return text + key.data if not isinstance(key.key, Keys) and len(text) < longest else text
