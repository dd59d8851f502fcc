from functools import lru_cache
from itertools import zip_longest

from carddoor.games.backhouse.layout import DEPTH, layout
from carddoor.games.backhouse.rules import (
    BONUSES,
    CARD_POINTS,
    DRAW,
    FOUR,
    SHOWN,
    SPLIT,
    TWO,
    Backhouse,
    Row,
    next_bonus_at,
)
from carddoor.sdk import (
    PACK,
    Area,
    Card,
    Effect,
    Frame,
    Hint,
    Look,
    Mark,
    Move,
    Patch,
    Scene,
    Tally,
    View,
    blank,
    burst,
    button,
    card_at,
    deck_at,
    figure,
    flash,
    glide,
    label,
    meter,
    panel,
    rank,
    space_at,
    together,
)

_TAKEN = {FOUR: (0, 1, 2, 3), TWO: (1, 2), SPLIT: (1, 2)}  # of the four on show
_MATCHING = {FOUR: (0, 3), TWO: (0, 3), SPLIT: (1, 2)}
_CUES = {
    FOUR: Hint("4", "takes all four", brief="takes four"),
    TWO: Hint("2", "takes the middle two", brief="takes two"),
    SPLIT: Hint("Space", "splits"),
}


@lru_cache(maxsize=16384)
def _slot(look: Look, split: bool, row: int, slot: int, card: Card | None, mark: Mark) -> Patch:
    plan = layout(look, split)
    where, click = (look, plan.slots[slot], plan.tops[row], plan.shape), f"{row}:{slot}"
    return card_at(*where, card, mark, click) if card else space_at(*where, "", mark, click)


_edges = lru_cache(maxsize=256)(Patch)


@lru_cache(maxsize=1024)
def _behind(look: Look, split: bool, row: int, hidden: int) -> tuple[Patch, ...]:
    """Draws the edges of the cards further back in a row, and says how many there are."""
    plan = layout(look, split)
    x, y, (_, rows) = plan.slots[0], plan.tops[row], plan.shape
    edges = min(DEPTH, x, (hidden + 3) // 4) * ("▐" if look.blocks else "|")
    return (
        _edges(x - len(edges), y, label(0, 0, edges, look.felt.text).rows * rows),
        label(max(0, x - DEPTH), y + rows, f"+{hidden}", look.felt.muted, DEPTH, "right"),
    )


@lru_cache(maxsize=1024)
def _cue(look: Look, split: bool, row: int, move: Move) -> tuple[Patch, ...]:
    """Draws a bracket that joins the two cards that match, and names the key."""
    plan, hint = layout(look, split), _CUES[move]
    first, last = (plan.slots[at] + plan.shape.columns // 2 for at in _MATCHING[move])
    above, below = plan.tops[row] - 1 - plan.has_buttons, plan.tops[row] + plan.shape.rows
    y, ends = (above, "┌┐") if move == SPLIT else (below + plan.has_buttons, "└┘")
    if len(hint.name + hint.does) + 5 > last - first:
        hint = hint._replace(does=hint.brief or hint.does)
    words = Hint(f" {hint.name}", f"{hint.does} ", " " if move == SPLIT else move)
    x = (first + last - len(words.name + words.does)) // 2
    bracket = label(first, y, ("─" * (last - first - 1)).join(ends), look.felt.accent)
    key = button(x, y, words, look.gold)
    return bracket, _padded(look, key) if plan.has_buttons else key


def _padded(look: Look, key: Patch) -> Patch:
    """Adds half a row above and below a button, which a finger can hit too."""
    edges = "▄▀" if look.blocks else "  "
    above, below = (label(0, 0, edge * key.place[2], look.felt.accent).rows for edge in edges)
    return Patch(key.x, key.y - 1, above + key.rows + below, key.click)


@lru_cache(maxsize=8192)
def _marks(moves: tuple[Move, ...], pointer: Move | None, drawn: int | None) -> tuple[Mark, ...]:
    marks: list[Mark] = [""] * SHOWN
    for move in moves:
        for slot in _MATCHING[move]:
            marks[slot] = "cue"
    for slot in _TAKEN[pointer] if pointer in moves else () if drawn is None else (drawn,):
        marks[slot] = "chosen"
    return tuple(marks)


def plays(position: Backhouse, row: int) -> tuple[Move, ...]:
    """Returns the moves that would act on the cards of that row."""
    cards = position.rows[row]
    if len(cards) < SHOWN:
        return ()
    first, second, third, last = cards[-SHOWN:]
    moves: tuple[Move, ...] = ()
    if first[0] == last[0] or first[1] == last[1]:
        move = FOUR if rank(first) == rank(last) else TWO
        moves = (move,) if position.row_for(move) == row else ()
    can_split = second[0] == third[0] and position.deck and not position.is_split
    return (*moves, SPLIT) if can_split else moves


def drawn_card(position: Backhouse) -> str | None:
    """Returns the click name of the card just drawn, while it may still change rows."""
    row = position.drawn_to
    return None if row is None else f"{row}:{min(len(position.rows[row]), SHOWN) - 1}"


def _row(look: Look, scene: Scene, index: int, row: Row) -> Frame:
    position: Backhouse = scene.position
    split, moves = position.is_split, plays(position, index)
    drawn = min(len(row), SHOWN) - 1 if index == position.drawn_to else None
    marks = _marks(moves, scene.pointer, drawn)
    frame = []
    if scene.held.startswith(f"{index}:"):  # a space shows while the card is away
        frame.append(_slot(look, split, index, int(scene.held[-1]), None, ""))
    elif scene.held and scene.held == drawn_card(position):
        marks = tuple("cue" for _ in marks)
    shown = zip_longest(range(SHOWN), row[-SHOWN:], marks)
    frame += (_slot(look, split, index, slot, card, mark) for slot, card, mark in shown)
    if len(row) > SHOWN:
        frame += _behind(look, split, index, len(row) - SHOWN)
    for move in moves:
        frame += _cue(look, split, index, move)
    return frame


@lru_cache(maxsize=4096)
def _deck(look: Look, split: bool, left: int, marked: bool) -> tuple[Patch, ...]:
    plan, full = layout(look, split), len(PACK) - SHOWN
    (x, y), (columns, rows) = plan.deck, plan.deck_shape
    return (
        deck_at(look, x, y, plan.deck_shape, left, full, "chosen" if marked else "", DRAW),
        label(x + (columns - 4) // 2, y + rows, "deck", look.felt.muted),
    )


def _to_bonus(played: int) -> str:
    count = next_bonus_at(played)
    return f"{count - played} more for {BONUSES[count]:,}" if count else "every bonus won"


@lru_cache(maxsize=4096)
def _count(look: Look, left: int, played: int) -> tuple[Patch, ...]:
    area, pens = layout(look, False).counts, look.felt
    if look.compact:
        ground = blank(Area(look.area.x, area.y, look.area.columns, area.rows), pens)
        x, y, columns, below = area.x, area.y, area.columns - 1, area.y + 2
    else:
        ground, airy = panel(area, "Cards", pens), area.rows > 4
        x, y, columns, below = area.x + 2, area.y + 1, area.columns - 4, area.y + 2 + airy
    in_hand = "In hand" if look.compact else "In your hand"
    return (
        ground,
        figure(x, y, 7, "Left", left, pens),
        figure(x + columns // 2 - 8, y, 9, "Played", played, pens),
        figure(
            x + columns - len(in_hand) - 3,
            y,
            len(in_hand) + 3,
            in_hand,
            len(PACK) - left - played,
            pens,
        ),
        meter(look, x, below, columns - 19, played, len(PACK), tuple(BONUSES)),
        label(x + columns - 18, below, _to_bonus(played), pens.text, 18, "right"),
    )


@lru_cache(maxsize=1024)
def _scores(look: Look, score: int, tally: Tally | None) -> tuple[Patch, ...]:
    plan, pens = layout(look, False), look.felt
    if look.compact:
        x, y, columns, _ = plan.counts
        patches = [figure(x, y + 1, 12, "Score", score, pens, True)]
        if tally:
            patches += (
                figure(x + (columns - 1) // 2 - 8, y + 1, 13, tally.day_name, tally.day, pens),
                figure(x + columns - 11, y + 1, 10, "Rank", tally.rank, pens),
            )
        return tuple(patches)
    lines: list[tuple[str, int | str]] = [(f"Bonus at {at}", paid) for at, paid in BONUSES.items()]
    if tally:
        lines = [(tally.day_name, tally.day), ("Month", tally.month), ("Rank", tally.rank)]
        if tally.day_best:
            points, user = tally.day_best
            lines += [("Day's best", points), ("", f"by {user}")]
    x, y, columns, _ = plan.scores
    return (
        panel(plan.scores, "Daily score" if tally else "Score", pens),
        figure(x + 2, y + 1, columns - 4, "This hand", score, pens, True),
        *(figure(x + 2, y + at, columns - 4, *line, pens) for at, line in enumerate(lines, 2)),
    )


def _draw(look: Look, scene: Scene) -> Frame:
    position: Backhouse = scene.position
    left, played = len(position.deck), position.played
    frame = [*_count(look, left, played), *_scores(look, position.score, scene.tally)]
    if position.in_hand:
        frame += _deck(look, position.is_split, left, scene.pointer == DRAW)
        for index, row in enumerate(position.rows):
            frame += _row(look, scene, index, row)
    return frame


def _effect(look: Look, scene: Scene, before: Backhouse) -> Effect:
    move, plan = scene.moves[-1], layout(look, before.is_split)
    if move not in (FOUR, TWO):
        return ()
    row = before.row_for(move) or 0
    y, (columns, rows) = plan.tops[row], plan.shape
    x, counts = (plan.slots[1] + plan.slots[2] + columns) // 2, plan.counts
    away = (counts.x + counts.columns // 3, max(plan.cards.y, counts.y - rows))
    flight = glide(look, plan.shape, before.rows[row][-2], (plan.slots[2], y), away)
    points = CARD_POINTS * int(move)
    if bonus := scene.position.score - before.score - points:
        return together(flight, burst(look, x, y + rows, f"BONUS +{bonus:,}"))
    return together(flight, flash(look, x, max(look.area.y, y - 1), f" +{points} "))


@lru_cache(maxsize=256)
def _options(look: Look, hints: tuple[Hint, ...]) -> tuple[Patch, ...]:
    area, pens = layout(look, False).options, look.felt
    lines = (
        button(area.x + 2, y, hint._replace(does=hint.does.capitalize()), pens, 7 - len(hint.name))
        for y, hint in zip(range(area.y + 1, area.bottom - 1), hints, strict=False)
    )
    return panel(area, "Options", pens), *lines


def _empty_area(look: Look) -> Area:
    return layout(look, False).cards


_PICTURE = ("#        ", "  H C D H", "  S S    ")
VIEW = View("▌▌▌ BACK-HOUSE", _draw, ("9D", "9C"), _empty_area, _effect, _options, _PICTURE)
