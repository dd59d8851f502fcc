"""A bulletin comes in several formats, and a file's name may say which is wanted."""

from pathlib import Path

from carddoor.config.values import BulletinFormat
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.reports.bulletin import Bulletin
from carddoor.reports.rendering.data import as_json
from carddoor.reports.rendering.rip import as_rip
from carddoor.reports.rendering.textfiles import as_ansi, as_ascii, as_utf8
from carddoor.reports.rendering.webpage import as_html

EXTENSIONS: dict[str, BulletinFormat] = {
    ".ans": "ansi",
    ".ansi": "ansi",
    ".asc": "ascii",
    ".txt": "ascii",
    ".rip": "rip",
    ".utf8": "utf8",
    ".utf8ans": "utf8",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}

_ART_EXTENSIONS = (".ans", ".ansi", ".utf8ans")


def render(bulletin: Bulletin, form: BulletinFormat, *, colour: bool = False) -> bytes:
    """Only utf8 comes both with `colour` and without."""
    if form == "utf8":
        return as_utf8(bulletin, colour=colour)
    writers = {"ansi": as_ansi, "ascii": as_ascii, "rip": as_rip, "html": as_html, "json": as_json}
    return writers[form](bulletin)


def render_for(path: Path, bulletin: Bulletin, form: BulletinFormat | None = None) -> bytes:
    """Gives what a file of this name should hold. Raises Refusal."""
    extension = path.suffix.lower()
    if not (form := form or EXTENSIONS.get(extension)):
        raise Refusal(
            f"Cannot tell the format of {printable(str(path))} from its name. "
            f"State a format, or end the name in one of {' '.join(EXTENSIONS)}"
        )
    if form == "utf8" and extension in _ART_EXTENSIONS:
        return as_utf8(bulletin, colour=True, one_screen=True)
    return render(bulletin, form)
