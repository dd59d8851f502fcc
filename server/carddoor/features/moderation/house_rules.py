"""The sysop's rules are a text file in the data directory, which is read whenever it is shown."""

import re
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.plaintext import harmless, saved

FILE = "rules.txt"
LARGEST = 16 * 1024  # bytes

# Lines are wrapped afresh for each caller, so only a blank line or a list's item starts a new one.
_BREAK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)])\s)")


def paragraphs(data_dir: Path) -> list[str]:
    """Return the rules, which are empty if there is no file. One that cannot be used is refused."""
    path = data_dir / FILE
    try:
        if not path.is_file():
            return []
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {FILE}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise Refusal(f"{FILE} is over {LARGEST // 1024} KB, which is the most.")
    text = "\n".join(saved(content).removesuffix("\x1a").splitlines())
    return [harmless(" ".join(each.split())) for each in _BREAK.split(text) if each.strip()]
