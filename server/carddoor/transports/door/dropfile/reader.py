"""From the path that the BBS gives to the one file that describes this caller."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from carddoor.transports.door.dropfile import files, layouts
from carddoor.transports.door.dropfile.caller import DropFile, Facts, describe
from carddoor.transports.door.dropfile.files import refusal
from carddoor.transports.door.dropfile.lines import LineLayout, read_lines
from carddoor.transports.door.dropfile.records import read_exitinfo, read_pcboard

Format = LineLayout | Callable[[Path, bytes], Facts]

DORINFO = "DORINFO1.DEF"
EXITINFO = "EXITINFO.BBS"

# In order of preference, which puts user numbers before bare names. Changing the order would
# change who the callers are on a board that writes several files.
FORMATS: Mapping[str, Format] = {
    "BBSDEV.DRP": layouts.BBSDEV,
    "DOOR32.SYS": layouts.DOOR32,
    "CHAIN.TXT": layouts.CHAIN,
    "DOOR.SYS": layouts.DOOR_SYS,
    "TRIBBS.SYS": layouts.TRIBBS,
    "SFDOORS.DAT": layouts.SPITFIRE,
    "SFMAIN.DAT": layouts.SPITFIRE,
    "SFFILE.DAT": layouts.SPITFIRE,
    "SFMESS.DAT": layouts.SPITFIRE,
    "SFSYSOP.DAT": layouts.SPITFIRE,
    "CALLINFO.BBS": layouts.CALLINFO,
    "PCBOARD.SYS": read_pcboard,
    EXITINFO: read_exitinfo,
    DORINFO: layouts.DORINFO,
}
_ANY_DORINFO = re.compile(r"DORINFO[0-9A-Z]{0,3}\.DEF")


def read_dropfile(
    path: Path,
    *,
    custom_name: str | None = None,
    custom_lines: Sequence[str] = (),
    charset: str = "cp437",
    now: datetime,
) -> DropFile:
    """Read a drop file, or the right one in a directory. `now` must carry a time zone."""
    formats = dict(FORMATS)
    if custom_name:
        formats.pop(custom_name.upper(), None)
        formats = {custom_name.upper(): layouts.custom_layout(custom_lines), **formats}
    try:
        return _Reader(formats, charset, now).read(path)
    except OSError as error:
        raise refusal(Path(error.filename or path), f"cannot read it: {error.strerror}") from None


class _Reader:
    def __init__(self, formats: Mapping[str, Format], charset: str, now: datetime) -> None:
        self._charset = charset
        self._formats = formats
        self._now = now

    def read(self, path: Path) -> DropFile:
        if path.is_dir():
            found = self._drop_files_in(path)
            if not found:
                raise refusal(path, f"this directory holds no drop file; {self._known_names()}")
        else:
            found = files.in_any_case(path)
            for each in found:
                files.require_ordinary(each)
            if self._format_of(path) not in self._formats:
                raise refusal(path, f"no drop file has this name; {self._known_names()}")
        # A node's directory keeps what earlier callers' doors left, so old files must lose. Among
        # one launch's files a fixed order decides, since which is newest varies from call to call.
        fresh = files.written_with(max(found, key=files.written_at), found)
        best = min(map(self._format_of, fresh), key=list(self._formats).index)
        rivals = [each for each in fresh if self._format_of(each) == best]
        return describe(
            rivals[0], best, self._agreed_facts(rivals), in_utf8=self._in_utf8(rivals[0])
        )

    def _in_utf8(self, path: Path) -> bool:
        """Says whether a format that is usually CP437 is UTF-8 here, by the setting or a BOM."""
        form = self._formats[self._format_of(path)]
        if isinstance(form, LineLayout) and form.encoding != "cp437":
            return False
        return self._charset == "utf8" or files.contents(path).startswith(codecs.BOM_UTF8)

    def _agreed_facts(self, rivals: Sequence[Path]) -> Facts:
        """Reads files of one format, and refuses them if they name different callers."""
        newest, *others = map(self._facts, rivals)
        for path, facts in zip(rivals[1:], others, strict=True):
            if (facts.user_id, facts.name_parts) != (newest.user_id, newest.name_parts):
                problem = f"{rivals[0].name} and {path.name} describe different callers"
                raise refusal(path.parent, f"{problem}; name this node's file in full")
        return newest

    def _facts(self, path: Path) -> Facts:
        form = self._formats[self._format_of(path)]
        data = files.contents(path)
        if isinstance(form, LineLayout):
            return read_lines(path, data, form, self._now)
        facts = form(path, data)
        return self._with_dorinfo(path, facts) if form is read_exitinfo else facts

    def _with_dorinfo(self, exitinfo: Path, facts: Facts) -> Facts:
        """Takes the time left from DORINFO, since EXITINFO.BBS may give the whole allowance."""
        beside = self._drop_files_in(exitinfo.parent)
        dorinfos = [each for each in beside if self._format_of(each) == DORINFO]
        if not (companions := files.written_with(exitinfo, dorinfos)):
            return facts
        better = self._agreed_facts(companions)
        return replace(
            facts,
            name_parts=better.name_parts or facts.name_parts,
            seconds_left=facts.seconds_left if better.seconds_left is None else better.seconds_left,
            ansi=facts.ansi if better.ansi is None else better.ansi,
        )

    def _drop_files_in(self, directory: Path) -> list[Path]:
        named = (path for path in directory.iterdir() if self._format_of(path) in self._formats)
        return list(filter(files.is_ordinary, named))

    def _format_of(self, path: Path) -> str:
        name = path.name.upper()
        return DORINFO if name not in self._formats and _ANY_DORINFO.fullmatch(name) else name

    def _known_names(self) -> str:
        return f"the names known are {', '.join(self._formats)}"
