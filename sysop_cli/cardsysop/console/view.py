"""What the console shows: one look at the board, and the lines that draw it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from carddoor.domain.admin import log_reader
from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.domain.site import Site
from carddoor.games.catalog import title_of
from carddoor.plaintext import fit, plural, printable, width
from cardsysop.output import duration

LOG_LINES = 100

# The terminal's own sixteen colours, which suit whatever background it has.
STYLE = Style.from_dict(
    {
        "bar": "reverse bold ansigreen",
        "rule": "ansigreen",
        "title": "bold",
        "heading": "ansicyan",
        "chosen": "reverse",
        "key": "bold ansiyellow",
        "trouble": "bold ansired",
        "sysop": "ansiyellow",
        "account": "ansigreen",
        "news": "ansimagenta",
    }
)
KEYS = {"↑↓": "choose", "M": "message", "A": "message all", "K": "kick", "Q": "quit"}
ANSWER_KEYS = {"Enter": "do it", "Esc": "cancel"}


@dataclass(frozen=True)
class Snapshot:
    board_name: str
    now: datetime  # in the board's zone
    callers: list[OnNode]
    today: log_reader.Today
    log: list[log_reader.LogLine]

    @classmethod
    def at(cls, site: Site) -> Self:
        with site.reading() as tx:
            return cls(
                site.settings.board_name,
                tx.now.astimezone(site.settings.zone),
                nodes.who(tx),
                log_reader.today(tx),
                log_reader.latest(tx, LOG_LINES),
            )


def bar(look: Snapshot, columns: int) -> str:
    clock = f"{look.now:%a %d %b  %H:%M:%S} "
    return fit(f" {look.board_name}: sysop's console", max(0, columns - len(clock))) + clock


def rule(title: str, columns: int) -> StyleAndTextTuples:
    line = "─" * (columns - width(title) - 3)
    return [("class:rule", "─ "), ("class:title", title), ("class:rule", f" {line}")]


def today_title(look: Snapshot) -> str:
    calls, callers = plural(look.today.calls, "call"), plural(look.today.callers, "player")
    return f"Today: {calls}, {callers}, {look.today.newcomers:,} new"


def today(look: Snapshot) -> StyleAndTextTuples:
    room = max(12, *(width(title_of(key)) + 1 for key in look.today.games))
    lines: StyleAndTextTuples = [
        ("class:heading", f" {'Game':{room}}{'Players':>8}{'Games':>8}{'Won':>7}   Leader")
    ]
    for key, game in look.today.games.items():
        leader = f"{printable(game.leader.user)}, {game.leader.points:,}" if game.leader else "-"
        figures = f"{game.players:8,}{game.played:8,}{game.won:7,}"
        lines.append(("", f"\n {fit(title_of(key), room)}{figures}   {leader}"))
    return lines


def _node_line(columns: int, node: str, user: str, doing: str, on_for: str, whence: str) -> str:
    room = max(12, min(32, (columns - 36) // 2))
    line = f" {node:>4}  {_cut(user, room)} {_cut(doing, room)} {on_for:>6}  {whence}"
    return _cut(line, columns)


def _cut(text: str, columns: int) -> str:
    """Marked if it is cut, since half an address looks like another address."""
    return fit(text, columns) if width(text) <= columns else fit(text, columns - 1) + "…"


def node_headings(columns: int) -> StyleAndTextTuples:
    return [("class:heading", _node_line(columns, "Node", "Player", "Doing", "On for", "From"))]


def node_lines(look: Snapshot, chosen: OnNode | None, columns: int) -> StyleAndTextTuples:
    lines: StyleAndTextTuples = []
    for each in look.callers:
        on_for, whence = duration(look.now - each.since), log_reader.whence(each.origin)
        line = _node_line(columns, str(each.node), each.user, each.doing, on_for, whence)
        if each is chosen:  # the window scrolls to keep its cursor in sight
            lines += [("[SetCursorPosition]", ""), ("class:chosen", line), ("", "\n")]
        else:
            lines += [("", line), ("", "\n")]
    return lines[:-1] or [("", " Nobody is on.")]


def log_lines(look: Snapshot) -> StyleAndTextTuples:
    """Latest first, so that a short window cuts off the oldest."""
    lines: StyleAndTextTuples = []
    for line in reversed(look.log):
        at = line.at.astimezone(look.now.tzinfo)
        lines += [
            (
                "class:heading",
                f" {at:%H:%M}  " if at.date() == look.now.date() else f" {at:%b %d} ",
            ),
            (f"class:{line.kind}", f"{line.kind:9}"),
            ("bold", printable(line.user)),
            ("", f" {printable(line.text)}\n"),
        ]
    return lines


def keys(meanings: dict[str, str]) -> StyleAndTextTuples:
    line: StyleAndTextTuples = []
    for key, meaning in meanings.items():
        line += [("class:key", f" {key}"), ("", f" {meaning}  ")]
    return line
