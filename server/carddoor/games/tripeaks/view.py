"""The TriPeaks table."""

from functools import lru_cache

from carddoor.games.tripeaks.rules import (
    COLUMNS,
    COVERS,
    DRAW,
    NEIGHBOURS,
    PEAK_POINTS,
    PLACES,
    TIPS,
    TriPeaks,
    free_places,
)
from carddoor.sdk import (
    FREE,
    MEDIUM,
    SMALL,
    TINY,
    Card,
    Deal,
    Frame,
    Look,
    Move,
    Patch,
    Pose,
    Scene,
    View,
    card_at,
    cells,
    figure,
    label,
    paper_of,
    rank,
    space_at,
)

ROWS = (*[0] * 3, *[1] * 6, *[2] * 9, *[3] * 10)  # of each place, from the top

_MARKED = Pose(marked=True)


def _corner(look: Look, place: int) -> tuple[int, int]:
    if look.compact:
        return 3 + 2 * COLUMNS[place], 2 + 2 * ROWS[place]
    return 1 + 4 * COLUMNS[place], 1 + 3 * ROWS[place]


@lru_cache(maxsize=16384)
def _peak_card(
    look: Look, place: int, card: Card | None, free: bool, marked: bool, face_down: bool
) -> Patch:
    depth, beneath = 3 - ROWS[place], [look.palette.table] * SMALL.columns
    for parent in PLACES:
        # A card outlasts those on top of it, so what a top edge lies on never changes.
        if COVERS[parent] >> place & 1:
            corner = slice(0, 2) if COLUMNS[parent] < COLUMNS[place] else slice(4, 6)
            beneath[corner] = [paper_of(look, depth + 1, not face_down)] * 2
    pose = Pose(0 if free else depth, marked, tuple(beneath))
    return card_at(
        look, *_corner(look, place), TINY if look.compact else SMALL, card, pose, str(place)
    )


@lru_cache(maxsize=64)
def _summit(look: Look, tip: int, cheering: bool) -> Patch:
    """A flag where a peak stood."""
    x, y = _corner(look, tip)
    gold, plain = look.felt.accent, look.felt.muted
    if look.compact:
        return Patch(x - 1, y, [cells(f"▲{PEAK_POINTS}", gold)])
    sparks = (" * ", "·  ", "  +", "*  ", "  ·") if cheering else ("   ",) * 5
    flag = ("   ▐██▄▄", "   ▐▀▀  ", "  ▄██▄  ", "▄██████▄", f"  +{PEAK_POINTS}  ")
    if not look.blocks:
        flag = ("   |>>  ", "   |    ", "   /\\   ", "  /__\\  ", flag[-1])
    pens = (gold, gold, look.felt.text, plain, gold)
    rows = [
        cells(spark, look.felt.text) + cells(row, ink) + cells(spark[::-1], look.felt.text)
        for spark, row, ink in zip(sparks, flag, pens, strict=True)
    ]
    return Patch(x - 4, y + 1, rows)


@lru_cache(maxsize=2048)
def _laid_out(look: Look, deal: Deal, face_down: bool) -> tuple[Patch, ...]:
    """Each place's card as it looks while covered, then each as it looks once free."""
    # Face down, a covered card's name goes no further than this line.
    covered = [
        _peak_card(look, at, None if face_down else deal[at], False, False, face_down)
        for at in PLACES
    ]
    return (*covered, *(_peak_card(look, at, deal[at], True, False, face_down) for at in PLACES))


@lru_cache(maxsize=4096)
def _standing(peaks: int) -> bytes:
    """Which of those are on the table."""
    free = free_places(peaks)
    return bytes(at + len(PLACES) * (at in free) for at in PLACES if peaks >> at & 1)


def _peaks(look: Look, deal: Deal, peaks: int, face_down: bool, pointer: Move | None) -> Frame:
    cards = _laid_out(look, deal, face_down)
    frame = [cards[index] for index in _standing(peaks)]
    if pointer and pointer != DRAW:
        place = int(pointer)
        frame[frame.index(cards[len(PLACES) + place])] = _peak_card(
            look, place, deal[place], True, True, face_down
        )
    return frame


@lru_cache(maxsize=4096)
def _piles(look: Look, top: Card, stock_left: int, marked: bool) -> tuple[Patch, ...]:
    shape, y, stock_x, pile_x, words = (
        (TINY, 11, 18, 25, 7) if look.compact else (MEDIUM, 15, 30, 42, 8)
    )
    below, above = (each.replace("T", "10") for each in NEIGHBOURS[rank(top)])
    nudge, label_y = (shape.columns - words) // 2, y + shape.rows + (0 if look.compact else 1)
    stock = space_at(look, stock_x, y, shape, DRAW)
    if stock_left:
        stock = card_at(look, stock_x, y, shape, None, _MARKED if marked else FREE, DRAW)
    return (
        stock,
        card_at(look, pile_x, y, shape, top),
        label(stock_x + nudge, label_y, f"{stock_left} left", look.felt.muted, words, "centre"),
        label(
            pile_x + nudge + look.compact,
            label_y,
            f"{below} or {above}",
            look.felt.muted,
            words,
            "centre",
        ),
    )


def _figures(look: Look, scene: Scene) -> Frame:
    position: TriPeaks = scene.position
    pens, tally = look.felt, scene.tally
    left, right, y, columns = (1, 32, 11, 13) if look.compact else (3, 57, 16, 19)
    frame = [
        figure(left, y, columns, "Game", position.score, pens, True),
        figure(
            right, y, columns, "Cards" if look.compact else "Cards left", position.cards_left, pens
        ),
        figure(right, y + 1, columns, "Peaks", f"{position.peaks_cleared} of 3", pens),
    ]
    if tally:
        frame += (
            figure(left, y + 1, columns, tally.day_name, tally.day, pens),
            figure(left, y + 2, columns, "Month", tally.month, pens),
            figure(right, y + 2, columns, "Rank", tally.rank, pens),
        )
    if scene.times and not look.compact:
        frame += (
            figure(left, y + 3, columns, "Time in", scene.times[0], pens),
            figure(right, y + 3, columns, "Time out", scene.times[1], pens),
        )
    return frame


def _draw(look: Look, scene: Scene) -> Frame:
    position: TriPeaks = scene.position
    face_down = bool(scene.options["face_down"]) and not scene.laid_open
    frame = _peaks(look, position.deal, position.peaks, face_down, scene.pointer)
    if position.peaks_cleared:
        frame += (_summit(look, tip, scene.cheering) for tip in TIPS if not position.holds(tip))
    frame += _piles(look, position.top, position.stock_left, scene.pointer == DRAW)
    return frame + _figures(look, scene)


VIEW = View("▲▲▲ TRIPEAKS", _draw)
