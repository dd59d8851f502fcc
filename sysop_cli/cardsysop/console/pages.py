"""What each page of the console reads from the board. Every page is a list to choose from."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from carddoor.domain import maintenance
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import log_reader, members, usage
from carddoor.domain.presence import roster
from carddoor.domain.presence.roster import OnNode
from carddoor.domain.transaction import Transaction
from carddoor.features.moderation import reports, sanctions
from carddoor.features.moderation.reports import Report
from carddoor.features.talk import wall
from carddoor.games.catalog import title_of
from carddoor.plaintext import plural
from cardsysop import graphs
from cardsysop.context import as_sysop
from cardsysop.output import duration, listed, moment
from cardsysop.user.listing import remarks

MOST = 200  # lines of one kind on a page


class Entry(NamedTuple):
    """One line of a list, and the things on it that a key can act on."""

    key: object  # The choice stays on this key while the list changes around it.
    cells: Sequence[str]  # A cell that names a kind, such as "sysop", takes that kind's colour.
    user: str = ""
    account_id: int | None = None
    caller: OnNode | None = None
    report: Report | None = None
    line_id: int | None = None
    panels: Sequence["ConsolePanel"] = ()  # These stand below the list while it is chosen.


class ConsolePanel(NamedTuple):
    title: str
    # Each is a heading and a width. A > aligns right, and a width of 0 takes the room that is left.
    columns: Sequence[tuple[str, int]] = ()
    entries: Sequence[Entry] = ()
    if_empty: str = ""
    wraps: bool = False  # The last column runs on to more lines, instead of being cut.
    graph: graphs.Series | None = None


class PageContents(NamedTuple):
    main: ConsolePanel
    below: Sequence[ConsolePanel] = ()


class ConsolePage(NamedTuple):
    title: str
    read: Callable[[Transaction], PageContents]
    every: float = 1  # seconds between readings


class Heading(NamedTuple):
    """What stands above every page."""

    board_name: str
    now: datetime  # in the board's zone
    open_reports: int
    closure: maintenance.Closure | None


def heading(tx: Transaction) -> Heading:
    now = tx.now.astimezone(tx.settings.zone)
    return Heading(tx.settings.board_name, now, reports.count_open(tx), maintenance.current(tx))


def _when(tx: Transaction, at: datetime) -> str:
    return at.astimezone(tx.settings.zone).strftime(
        "%H:%M" if tx.day_of(at) == tx.today else "%b %d"
    )


def _plain(*rows: Sequence[str]) -> list[Entry]:
    return [Entry(number, cells) for number, cells in enumerate(rows)]


def _in_full(title: str, text: str) -> list[ConsolePanel]:
    return [ConsolePanel(title, [("", 0)], _plain([text]), wraps=True)]


def _now(tx: Transaction) -> PageContents:
    callers = [
        Entry(
            each.call_id,  # and not its node, whose number the next caller may take
            (
                str(each.node),
                each.user,
                each.doing,
                duration(tx.now - each.since),
                log_reader.whence(each.origin),
            ),
            each.user,
            each.account_id,
            caller=each,
        )
        for each in roster.who(tx)
    ]
    columns = ((">Node", 4), ("Player", 0), ("Doing", 0), (">On for", 6), ("From", 0))
    on_now = ConsolePanel(
        f"On now: {plural(len(callers), 'node')}", columns, callers, "Nobody is on."
    )
    log = (
        (_when(tx, line.at), line.kind, f"{line.user} {line.text}")
        for line in reversed(log_reader.latest(tx, MOST // 2))
    )
    return PageContents(
        on_now,
        [_today(tx), ConsolePanel("Log, latest first", (("", 6), ("", 7), ("", 0)), _plain(*log))],
    )


def _today(tx: Transaction) -> ConsolePanel:
    today = log_reader.today(tx)
    games = (
        (
            title_of(key),
            *(f"{figure:,}" for figure in (game.players, game.played, game.won)),
            f"{game.leader.user}, {game.leader.points:,}" if game.leader else "-",
        )
        for key, game in today.games.items()
    )
    counts = f"{plural(today.calls, 'call')}, {plural(today.callers, 'player')}"
    columns = (("Game", 14), (">Players", 7), (">Games", 7), (">Won", 7), ("Leader", 0))
    return ConsolePanel(f"Today: {counts}, {today.newcomers:,} new", columns, _plain(*games))


def _report(tx: Transaction, report: Report, cells: Sequence[str]) -> Entry:
    panels = _in_full(f"Report {report.id}, from {report.by}", report.text)
    if report.about:
        quoted = (
            (_when(tx, each.at), "private" if each.private else "wall", each.text)
            for each in reversed(report.quoted)
        )
        title = f"What {report.about} said, latest first, as the server quoted it"
        columns = (("", 6), ("", 7), ("", 0))
        panels.append(ConsolePanel(title, columns, _plain(*quoted), "Nothing.", wraps=True))
    whom = report.about or ""
    return Entry(("report", report.id), cells, whom, report.about_id, report=report, panels=panels)


def _reports(tx: Transaction) -> PageContents:
    entries = [
        _report(
            tx,
            each,
            (str(each.id), _when(tx, each.at), each.by, each.about or "feedback", each.text),
        )
        for each in reports.listed(tx, as_sysop(), most=MOST)
    ]
    columns = ((">ID", 4), ("When", 6), ("From", 14), ("About", 14), ("Says", 0))
    return PageContents(
        ConsolePanel("Open reports, oldest first", columns, entries, "No report is open.")
    )


def _wall(tx: Transaction) -> PageContents:
    entries = [
        Entry(
            line.id,
            (str(line.id), _when(tx, line.at), line.user, line.text),
            line.user,
            line.account_id,
            line_id=line.id,
            panels=_in_full(f"{line.user} wrote", line.text),
        )
        for line in reversed(wall.latest(tx))
    ]
    columns = ((">ID", 6), ("When", 6), ("Player", 16), ("Line", 0))
    return PageContents(
        ConsolePanel("The wall, latest first", columns, entries, "Nothing is on the wall.")
    )


def _history(account_id: int, tx: Transaction) -> PageContents:
    row = accounts.row_of(tx, account_id)
    player, dated = accounts.Player.of(tx, row), list[tuple[datetime, Entry]]()

    def add(at: datetime, kind: str, text: str, line_id: int | None = None) -> None:
        cells, panels = (_when(tx, at), kind, text), _in_full(moment(at, tx.settings.zone), text)
        key = at, kind, line_id or text
        dated.append(
            (at, Entry(key, cells, row.handle, account_id, line_id=line_id, panels=panels))
        )

    add(row.created_at, "account", "joined")
    for line in log_reader.latest(tx, MOST, ("call", "account"), player):
        add(line.at, line.kind, line.text)
    for said in wall.latest_of(tx, account_id, MOST):
        add(said.at, "wall", said.text, said.id)
    for each in reports.about(tx, account_id)[-MOST:]:
        text = f"by {each.by}{', closed' * each.closed}: {each.text}"
        dated.append((each.at, _report(tx, each, (_when(tx, each.at), "reported", text))))
    for done in sanctions.history(tx, account_id):
        add(done.at, "sanction", f"{done.worded} by {done.by}{done.reason and ': '}{done.reason}")
    entries = [entry for _, entry in sorted(dated, key=lambda pair: pair[0])][::-1]
    member = members.member(tx, account_id)
    title = ", ".join([row.handle, *remarks(member), plural(member.calls, "call")])
    near = [(source, listed(users)) for source, users in members.neighbours(tx, account_id).items()]
    others = ConsolePanel("Others from the same address", (("", 24), ("", 0)), _plain(*near))
    columns = (("When", 6), ("Kind", 8), ("What", 0))
    return PageContents(ConsolePanel(title, columns, entries), [others] if near else [])


def _usage(tx: Transaction) -> PageContents:
    days = usage.lately(tx)
    span = f"{days[0].day:%b %d} to {days[-1].day:%b %d}"
    entries = [
        Entry(
            (group, each.title),
            (
                "" if number else group,
                each.title,
                graphs.spark(each.values),
                *(f"{figure:,}" for figure in (each.values[-1], sum(each.values))),
            ),
            panels=[ConsolePanel(f"{group}: {each.title}, {span}", graph=each)],
        )
        for group, series in graphs.groups(days)
        for number, each in enumerate(series)
    ]
    columns = (("", 15), ("", 11), (span, usage.DAYS), (">Today", 6), (">Total", 8))
    return PageContents(ConsolePanel("The last 30 days", columns, entries))


TABS = (
    ConsolePage("Now", _now),
    ConsolePage("Reports", _reports),
    ConsolePage("Wall", _wall),
    ConsolePage("Stats", _usage, every=60),
)


def of_player(account_id: int) -> ConsolePage:
    return ConsolePage("Player", partial(_history, account_id))
