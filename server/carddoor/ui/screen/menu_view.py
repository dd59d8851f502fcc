"""The menu's two game panels and its grid of everything else."""

from collections.abc import Iterable, Sequence

from carddoor.app import remarks
from carddoor.app.flows.menus import key_of
from carddoor.app.requests import Choice
from carddoor.app.session import Session
from carddoor.domain.play.overview import Overview
from carddoor.domain.scores.progress import Progress
from carddoor.plaintext import fit, plural
from carddoor.reports.columns import shorten
from carddoor.sdk import AnySpec
from carddoor.sdk.card_art import Shape, card_at
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import Area, figure, outline
from carddoor.terminal.cells import Click, Patch, cells, pad

PANELS = 2  # further games join the grid
GRID_COLUMNS = 3


def _status(session: Session, game: AnySpec, overview: Overview) -> tuple[str, str]:
    if overview.progress is None:
        return "Practice, as a guest", "Join to play for points"
    allowance = overview.progress.allowance
    left = remarks.games_left(game, allowance, session.today)
    if kept := remarks.kept(session, game):
        return kept[0], left
    if allowance.left:
        return left, ""
    if overview.missed_days:
        return left, f"{plural(len(overview.missed_days), 'day')} to make up"
    closed = not session.settings.for_game(game.key).games_per_day
    return left, "" if closed else f"More in {remarks.duration(allowance.until_midnight)}"


def _standing(own: Progress | None) -> str:
    if own is None:
        return "-"
    rank = f" · #{own.rank}" if own.rank and own.season_points else ""
    return f"{own.season_points:,}{rank}"


def game_panel(
    look: Look, session: Session, game: AnySpec, slot: int, chosen: bool
) -> Iterable[Patch]:
    overview, pens = session.overviews[game.key], look.felt
    x, y, columns, rows = (1, 2 + 4 * slot, 44, 3) if look.compact else (2 + 39 * slot, 9, 37, 8)
    inset = 1 if look.compact else 12
    head = look.gold if chosen else pens
    first, second = _status(session, game, overview)
    lines = [
        cells(f" {key_of(game)}  ", head.accent) + cells(f"{game.title} ", head.text),
        cells(f" {first}" + (f" · {second.lower()}" if look.compact and second else ""), pens.text),
        "" if look.compact else cells(f" {second}", pens.muted),
    ]
    lines = lines if look.compact else ["", *lines]
    lines = [cells(" " * (inset - 1), pens.text) + line for line in lines] + [""] * (
        rows - len(lines)
    )
    yield Patch(x, y, [pad(line, columns, pens.text) for line in lines], Click(key_of(game)))
    if pens.paper == look.night.paper and not look.compact:
        yield from outline(Area(x, y - 1, columns, rows + 2), pens)
    own, leader = overview.progress, overview.leader
    left, room = x + inset, columns - inset - 2
    yield figure(left, y + (2 if look.compact else 4), room, "This month", _standing(own), pens)
    if not look.compact:
        yield figure(left, y + 5, room, "Top score", leader.points if leader else "-", pens)
        name = shorten(remarks.leaders(overview, 2), room - len("Leader ")) or "nobody yet"
        yield figure(left, y + 6, room, "Leader", name, pens)
        behind, in_front = game.view.emblem
        beneath = card_at(look, x + 1, y, Shape(7, 5), behind)
        yield from (beneath, card_at(look, x + 4, y + 3, Shape(7, 5), in_front, on=(beneath,)))


def grid(look: Look, choices: Sequence[Choice], chosen: int | None) -> Iterable[Patch]:
    left, top, step = (0, 10, 15) if look.compact else (6, 18, 24)
    for index, choice in enumerate(choices):
        pens = look.gold if index == chosen else look.night
        name = fit(choice.label, 12) if look.compact else f" {choice.label} "
        run = cells(f" {choice.key} ", pens.accent) + cells(name, pens.text)
        row, column = divmod(index, GRID_COLUMNS)
        yield Patch(left + column * step, top + row, [run], Click(choice.key))
