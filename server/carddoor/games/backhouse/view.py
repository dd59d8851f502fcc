"""The Back-house table, laid out as the original door's was."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from carddoor.games.backhouse.rules import (
    BONUSES,
    FOUR,
    SHOWN,
    SPLIT,
    TWO,
    Backhouse,
    Row,
    next_bonus_at,
)
from carddoor.sdk import (
    FREE,
    FULL,
    LARGE,
    PACK,
    SMALL,
    Area,
    Card,
    Frame,
    Hint,
    Look,
    Move,
    Patch,
    Pose,
    Scene,
    Tally,
    View,
    card_at,
    cells,
    figure,
    fit,
    key_bar,
    label,
    pad,
    panel,
    pen,
    pressed_by,
    space_at,
)

_MARKED = Pose(marked=True)
_INVOLVED = {FOUR: (0, 1, 2, 3), TWO: (1, 2), SPLIT: (1, 2)}  # of the four on show
_SCORE, _OPTIONS, _CARDS = Area(1, 1, 26, 8), Area(1, 9, 26, 11), Area(29, 15, 50, 5)


@lru_cache(maxsize=256)
def _rest_of_row(look: Look, x: int, y: int, hidden: int) -> tuple[Patch, ...]:
    """The edges of the cards that are further back in the row."""
    rows = SMALL.rows if look.compact else LARGE.rows
    edges = min(hidden, 4)
    back = pen(look.palette.card_face, look.palette.card_back)
    return (
        Patch(
            x + 4 - edges, y + 1, [cells(("▌" if look.blocks else "|") * edges, back)] * (rows - 1)
        ),
        label(x - 1, y + rows, f"+{hidden}", look.felt.muted, 5, "right"),
    )


@lru_cache(maxsize=4096)
def _slot(look: Look, slot: int, y: int, card: Card | None, marked: bool) -> Patch:
    shape, x = (SMALL, 10 + 8 * slot) if look.compact else (LARGE, 36 + 11 * slot)
    if card is None:
        return space_at(look, x, y, shape)
    return card_at(look, x, y, shape, card, _MARKED if marked else FREE)


def _row(look: Look, y: int, row: Row, marked: tuple[int, ...]) -> Frame:
    shown = zip_longest(range(SHOWN), row[-SHOWN:])
    frame = [_slot(look, slot, y, card, slot in marked) for slot, card in shown]
    if len(row) > SHOWN:
        frame += _rest_of_row(look, 4 if look.compact else 30, y, len(row) - SHOWN)
    return frame


def _hand(look: Look, position: Backhouse, pointer: Move | None) -> Frame:
    if not position.in_hand:
        return []
    tops = (
        ((1, 6) if look.compact else (1, 8)) if position.is_split else (3 if look.compact else 4,)
    )
    frame = []
    for index, (y, row) in enumerate(zip(tops, position.rows, strict=True)):
        marked: tuple[int, ...] = (min(len(row), SHOWN) - 1,) if index == position.drawn_to else ()
        if pointer in _INVOLVED and index == (0 if pointer == SPLIT else position.row_for(pointer)):
            marked = _INVOLVED[pointer]
        frame += _row(look, y, row, marked)
    return frame


@lru_cache(maxsize=256)
def _meter(look: Look, x: int, y: int, columns: int, played: int) -> Patch:
    """The cards played, with a notch at each bonus."""
    next_at = next_bonus_at(played)
    words = f"{BONUSES[next_at]:,} bonus at {next_at}" if next_at else "every bonus won"
    steps = columns - 20
    done = played * steps // len(PACK)
    notches = {count * steps // len(PACK) - 1 for count in BONUSES}
    full, notch, empty = "█▒░" if look.blocks else "#|."
    ahead = "".join(notch if step in notches else empty for step in range(done, steps))
    meter = cells(full * done, look.felt.accent) + cells(ahead, look.felt.rule)
    return Patch(x, y, [meter + cells(words.rjust(20), look.felt.text)])


@lru_cache(maxsize=2048)
def _score_panel(look: Look, score: int, tally: Tally | None) -> tuple[Patch, ...]:
    pens = look.felt
    lines: list[tuple[str, int | str]] = [(f"Bonus at {at}", paid) for at, paid in BONUSES.items()]
    if tally:
        lines = [(tally.day_name, tally.day), ("Month", tally.month), ("Rank", tally.rank)]
        if tally.day_best:
            points, user = tally.day_best
            lines += [("Day's best", points), ("", f"by {user}")]
    return (
        panel(_SCORE, "Daily score" if tally else "Score", pens),
        figure(3, 2, 22, "This hand", score, pens, True),
        *(figure(3, y, 22, name, value, pens) for y, (name, value) in enumerate(lines, 3)),
    )


@lru_cache(maxsize=2048)
def _cards_panel(look: Look, left: int, played: int) -> tuple[Patch, ...]:
    return (
        panel(_CARDS, "Cards", look.felt),
        _meter(look, 31, 18, 46, played),
        figure(44, 16, 9, "Played", played, look.felt),
        figure(31, 16, 7, "Left", left, look.felt),
        figure(62, 16, 15, "In your hand", len(PACK) - left - played, look.felt),
    )


def _figures(look: Look, scene: Scene) -> Frame:
    position: Backhouse = scene.position
    cards = _cards_panel(look, len(position.deck), position.played)
    return [*_score_panel(look, position.score, scene.tally), *cards]


def _compact_figures(look: Look, scene: Scene) -> Frame:
    position: Backhouse = scene.position
    pens, tally = look.felt, scene.tally
    frame = [
        figure(1, 11, 12, "Left", len(position.deck), pens),
        figure(16, 11, 13, "Played", position.played, pens),
        figure(32, 11, 13, "In hand", position.in_hand, pens),
        figure(1, 12, 12, "Score", position.score, pens, True),
        _meter(look, 1, 13, 44, position.played),
    ]
    if tally:
        frame += (
            figure(16, 12, 13, tally.day_name, tally.day, pens),
            figure(32, 12, 13, "Rank", tally.rank, pens),
        )
    return frame


def _draw(look: Look, scene: Scene) -> Frame:
    figures = _compact_figures(look, scene) if look.compact else _figures(look, scene)
    return figures + _hand(look, scene.position, scene.pointer)


@lru_cache(maxsize=64)
def _options(look: Look, hints: tuple[Hint, ...]) -> tuple[Patch, ...]:
    pens, patches = look.felt, [panel(_OPTIONS, "Options", look.felt)]
    for y, hint in enumerate(hints, _OPTIONS.y + 1):
        run = cells(fit(hint.name, 7), pens.accent) + cells(
            fit(hint.does.capitalize(), 15), pens.text
        )
        patches.append(Patch(3, y, [run], pressed_by(hint)))
    return tuple(patches)


@lru_cache(maxsize=4096)
def _status_bar(look: Look, times: tuple[str, str] | None, count: str) -> Patch:
    left = f" Time in {times[0]}   Time out {times[1]}" if times else ""
    run = cells(left + count.rjust(look.columns - 1 - len(left)), look.bar.text)
    return Patch(0, FULL.rows - 1, [pad(run, FULL.columns, look.bar.text)])


def _keys(
    look: Look, hints: tuple[Hint, ...], times: tuple[str, str] | None, count: str
) -> Iterable[Patch]:
    if look.compact:
        return key_bar(look, hints)
    return (*_options(look, hints), _status_bar(look, times, count))


def _empty_area(look: Look) -> Area:
    return Area(0, 2, look.columns, 8) if look.compact else Area(29, 2, 50, 12)


VIEW = View("▌▌▌ BACK-HOUSE", _draw, _keys, _empty_area, ("9D", "9C"))
