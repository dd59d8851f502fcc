"""The main menu's tile for each game, and its grid of everything else."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from carddoor.app import remarks
from carddoor.app.flows.dealing import tile_key
from carddoor.app.flows.menus import key_of
from carddoor.app.requests import Choice
from carddoor.app.session import Session
from carddoor.domain.scores.progress import Progress
from carddoor.plaintext import plural, width
from carddoor.reports.columns import shorten
from carddoor.sdk import AnySpec, Area, Look, blank, card_at, card_shape
from carddoor.sdk.look import Pens
from carddoor.sdk.widgets import strip
from carddoor.store.schema import Mode
from carddoor.terminal.cells import Cells, Click, Patch, Pen, cells, length, pad, target

_TALL = 14  # rows of a tile that has its cards above its words


class Plan(NamedTuple):
    caption: Area  # the line below the banner
    places: tuple[Area, ...]  # of each game, and then each command


@lru_cache(maxsize=256)
def plan(look: Look, games: int, commands: int, banner_rows: int) -> Plan:
    page, airy = look.page, look.page.rows >= 30
    across = 3 if look.compact else 4 if page.columns < 130 else 6
    grid_rows = -(-commands // across) * (1 + airy)
    head = 1 if look.compact else banner_rows
    columns = min(page.columns - (2 if page.columns < 100 else 6), max(110, 44 * games))
    x, top, _, rows = Area(0, 0, page.columns, page.bottom).centred(columns, head + grid_rows + 32)
    gap = int(rows - head - grid_rows - 1 > (9 if games > 2 else 7)) + airy
    zone = Area(x, top + head + 1 + airy, columns, rows - head - 1 - airy - grid_rows - gap)
    step = min(columns // across + look.compact, 24)
    left = max(0, x + (columns - step * across) // 2)
    grid = (
        Area(left + at % across * step, zone.bottom + gap + at // across * (1 + airy), step, 1)
        for at in range(commands)
    )
    return Plan(Area(x, top + head, columns, 1), (*_tiles(zone, games), *grid))


def _tiles(zone: Area, games: int) -> list[Area]:
    """Side by side where there is the room, and otherwise in rows."""
    if zone.rows >= _TALL and zone.columns >= 22 * games:
        across = max(1, games)
    else:
        across = max(1, min(zone.columns // 37, games), -(-games // max(1, zone.rows)))
    down = max(1, -(-games // across))
    across = max(1, -(-games // down))  # four games make a square, not a row and an orphan
    gap_x = 1 + (zone.columns > 100 and across < 5)
    gap_y = int(zone.rows + 1 >= 3 * down)
    columns, rows = (zone.columns + gap_x) // across, (zone.rows + gap_y) // down
    left = zone.x + (zone.columns + gap_x) % across // 2
    return [
        Area(
            left + at % across * columns,
            zone.y + at // across * rows,
            columns - gap_x,
            rows - gap_y,
        )
        for at in range(games)
    ]


def _status(session: Session, game: AnySpec) -> tuple[str, ...]:
    overview = session.overviews[game.key]
    if overview.progress is None:
        return "Practice, as a guest", "Join to play for points"
    allowance = overview.progress.allowance
    left = remarks.games_left(game, allowance, session.today)
    if kept := remarks.kept(session, game):
        return *kept, left
    if allowance.left:
        return (left,)
    if overview.missed_days:
        return left, f"{plural(len(overview.missed_days), 'day')} to make up"
    closed = not session.settings.for_game(game.key).games_per_day
    return (left,) if closed else (left, f"More in {remarks.duration(allowance.until_midnight)}")


def _modes(session: Session, game: AnySpec) -> tuple[Mode, ...]:
    """What each line of the status speaks of: the kept games, and then the scored ones."""
    return *session.overviews[game.key].open_modes, Mode.SCORED, Mode.SCORED


def opens(session: Session, game: AnySpec) -> str:
    """The key of the choice that the tile as a whole stands for: the game that it names first."""
    return tile_key(game, _modes(session, game)[0])


def _standing(own: Progress | None) -> str:
    if own is None:
        return "-"
    rank = f" · #{own.rank}" if own.rank and own.season_points else ""
    return f"{own.season_points:,}{rank}"


def game(look: Look, area: Area, session: Session, spec: AnySpec, chosen: bool) -> Iterable[Patch]:
    """As much about a game as its tile has room for. A click on a line opens what it names."""
    pens, key = look.felt, key_of(spec)
    if pens.paper == look.night.paper:  # a black table would not show, so it takes the bars' colour
        pens = look.bar
    emblem, words = _emblem(look, area, spec, pens)
    if words.y == area.y and max(map(width, _status(session, spec))) > words.columns - 2:
        emblem, words = [], area  # the cards give way to what is kept, and for how long
    head = look.gold if chosen else pens
    title = cells(f" {key}  ", head.accent) + cells(f"{spec.title} ", head.text)
    lines = _lines(session, spec, pens, words)
    if words.rows == 1:
        room = words.columns - length(title) - 1
        status = cells(shorten(_status(session, spec)[0], room), pens.muted)
        lines, title = [], title + pad(status, room, pens.text, "right")
    top = words.y + (words.rows - 1 - len(lines)) // 2
    whole = opens(session, spec)
    return [
        *(_pressing(patch, target(whole)) for patch in (blank(area, pens), *emblem)),
        *(
            strip(words.x, y, pad(line, words.columns, pens.text), choice or whole)
            for y, (line, choice) in enumerate(((title, ""), *lines), top)
        ),
    ]


@lru_cache(maxsize=2048)
def _pressing(patch: Patch, click: Click | None) -> Patch:
    return Patch(patch.x, patch.y, patch.rows, click)


def _lines(session: Session, spec: AnySpec, pens: Pens, area: Area) -> list[tuple[Cells, str]]:
    """Each comes with the choice that it stands for, if any. The least useful go first."""
    overview, room = session.overviews[spec.key], area.columns - 2
    first, *rest = _status(session, spec)
    others = list(zip(rest, _modes(session, spec)[1:], strict=False))
    if (unseen := len(overview.kept) - max(1, area.rows - 1)) > 0:
        first += f" +{unseen}"
    elif area.rows < 4 and others and len(first + others[0][0]) + 3 <= room:
        first += f" · {others.pop(0)[0].lower()}"

    def said(words: str, ink: Pen) -> Cells:
        return cells(f" {shorten(words, room)}", ink)

    def shown(name: str, value: str) -> Cells:
        value = shorten(value, room - len(name) - 1)
        return pad(said(name, pens.muted), room + 1 - width(value), pens.text) + cells(
            value, pens.text
        )

    leader = overview.leader
    named = [remarks.leaders(overview, most) for most in (4, 3, 2)]
    leaders = next((each for each in named if width(each) < room - len("Leader")), named[-1])
    ranked = [
        (0, said(first, pens.text if area.rows > 2 else pens.muted), ""),
        *(
            (1 if overview.kept else 3, said(each, pens.muted), tile_key(spec, mode))
            for each, mode in others
        ),
        (6, "", ""),
        (2, shown("This month", _standing(overview.progress)), ""),
        (5, shown("Top score", f"{leader.points:,}" if leader else "-"), ""),
        (4, shown("Leader", leaders or "nobody yet"), ""),
    ]
    kept = sorted(range(len(ranked)), key=lambda at: ranked[at][0])[: area.rows - 1]
    return [ranked[at][1:] for at in sorted(kept)]


def _emblem(look: Look, area: Area, spec: AnySpec, pens: Pens) -> tuple[list[Patch], Area]:
    """A game's two cards, above its words or to their left, and the room that is left for those."""
    if area.rows >= _TALL:
        shape = card_shape((area.columns - 2) * 3 // 5, max(5, area.rows - 11))
        shift = max(4, shape.columns * 2 // 3)
        x, y, _, rows = area._replace(rows=area.rows - 7).centred(
            shape.columns + shift, shape.rows + 1
        )
        words = area._replace(y=y + rows + 1, rows=area.bottom - y - rows - 1)
        words = words.centred(min(area.columns - 2, 32), words.rows)
    elif area.rows >= 3 and area.columns >= 36 and not look.compact:
        shape, shift = (
            card_shape(5 if area.rows < 6 else area.columns // 5, area.rows - 1 - (area.rows > 6)),
            4,
        )
        x, y = (
            area.x + (area.columns > 40),
            area.y + (area.rows - shape.rows - (area.rows > shape.rows)) // 2,
        )
        words = area._replace(
            x=x + shape.columns + shift, columns=area.right - x - shape.columns - shift
        )
    else:
        return [], area
    behind, in_front = spec.view.emblem
    ground = _on_ground(look, pens.paper)
    beneath = card_at(ground, x, y, shape, behind, depth=int(not look.cards.stark))
    drop = int(area.rows > shape.rows)
    return [beneath, card_at(ground, x + shift, y + drop, shape, in_front, on=(beneath,))], words


@lru_cache(maxsize=256)
def _on_ground(look: Look, paper: int) -> Look:
    """For cards that lie on some other colour than the table's."""
    return replace(
        look, cards=look.cards._replace(palette=look.cards.palette._replace(table=paper))
    )


def command(look: Look, area: Area, choice: Choice, chosen: bool) -> Patch:
    pens = look.gold if chosen else look.night
    name = shorten(" " * (not look.compact) + choice.label, area.columns - 3)
    run = cells(f" {choice.key} ", pens.accent) + cells(name, pens.text)
    return _pressing(strip(area.x, area.y, pad(run, area.columns, pens.text)), Click(choice.key))
