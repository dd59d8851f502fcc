from functools import lru_cache

from carddoor.games.tripeaks.layout import ROWS, Place, layout
from carddoor.games.tripeaks.rules import (
    CARD_POINTS,
    COVERS,
    DRAW,
    FIRST_STOCK,
    NEIGHBOURS,
    PEAK_POINTS,
    PLACES,
    TIPS,
    TriPeaks,
)
from carddoor.sdk import (
    PACK,
    Area,
    Card,
    Deal,
    Effect,
    Frame,
    Look,
    Mark,
    Move,
    Patch,
    PileControls,
    Scene,
    Tally,
    View,
    blank,
    burst,
    card_at,
    deck_at,
    figure,
    flash,
    glide,
    label,
    meter,
    rank,
    spread_at,
    together,
)

_FLAG = ("   ▐██▄▄", "   ▐▀▀  ", "  ▄██▄  ", "▄██████▄")
_PLAIN_FLAG = ("   |>>  ", "   |    ", "   /\\   ", "  /__\\  ")


@lru_cache(maxsize=16384)
def _peak_card(
    look: Look, place: int, card: Card | None, free: bool, mark: Mark, face_down: bool
) -> Patch:
    # A card outlasts those on top of it, so what its edge lies on never changes. Only the shade of
    # that matters, so any card stands in for it, and one drawing serves every deal.
    beneath = tuple(
        _peak_card(look, at, None if face_down else PACK[0], False, "", face_down)
        for at in PLACES
        if COVERS[at] >> place & 1
    )
    plan, depth = layout(look), 0 if free else 3 - ROWS[place]
    return card_at(look, *plan.places[place], card, mark, str(place), depth, beneath)


@lru_cache(maxsize=1024)
def _laid_out(look: Look, deal: Deal, face_down: bool) -> tuple[Patch, ...]:
    """Draws each place's card as it looks while covered, and then each as it looks once free."""
    # Face down, a covered card's name goes no further than this line.
    covered = [
        _peak_card(look, at, None if face_down else deal[at], False, "", face_down) for at in PLACES
    ]
    return (*covered, *(_peak_card(look, at, deal[at], True, "", face_down) for at in PLACES))


@lru_cache(maxsize=2048)
def _standing(peaks: int) -> bytes:
    """Returns the indexes in `_laid_out` of the cards that are on the table."""
    return bytes(at + len(PLACES) * (not peaks & COVERS[at]) for at in PLACES if peaks >> at & 1)


def _peaks(look: Look, scene: Scene) -> Frame:
    position: TriPeaks = scene.position
    face_down = bool(scene.options["face_down"]) and not scene.laid_open
    cards = _laid_out(look, position.deal, face_down)
    frame = list(map(cards.__getitem__, _standing(position.peaks)))
    marks: dict[int, Mark] = dict.fromkeys(position.playable, "cue") if scene.cues else {}
    if scene.pointer and scene.pointer != DRAW:
        marks[int(scene.pointer)] = "chosen"
    for place, mark in marks.items():
        marked = _peak_card(look, place, position.deal[place], True, mark, face_down)
        frame[frame.index(cards[len(PLACES) + place])] = marked
    return frame


@lru_cache(maxsize=256)
def _summit(look: Look, tip: int) -> tuple[Patch, ...]:
    """Draws a flag where a peak stood."""
    (x, y, shape), pens = layout(look).places[tip], look.felt
    x += shape.columns // 2
    if shape.rows < 4:
        return (label(x - 2, y, f"▲{PEAK_POINTS}", pens.accent),)
    rows = (*(_FLAG if look.blocks else _PLAIN_FLAG), f"  +{PEAK_POINTS}  ")
    inks = (pens.accent, pens.accent, pens.text, pens.muted, pens.accent)
    top = y + max(0, shape.rows - 5) // 2 + 1
    return tuple(
        label(x - 4, top + down, f" {row} ", ink)
        for down, (row, ink) in enumerate(zip(rows, inks, strict=True))
    )


def _pile(position: TriPeaks, moves: tuple[Move, ...], count: int) -> tuple[Card, ...]:
    """Returns the top `count` cards of the pile, with the top one last."""
    deal, drawn, cards = position.deal, position.next_stock, []
    for move in (DRAW, *moves[-count:])[: -count - 1 : -1]:
        drawn -= move == DRAW
        cards.append(deal[drawn if move == DRAW else int(move)])
    return (*cards[:0:-1], position.top)


@lru_cache(maxsize=4096)
def _stock(look: Look, left: int, marked: bool) -> tuple[Patch, ...]:
    plan, full = layout(look), len(PACK) - FIRST_STOCK
    full *= 1 if plan.fanned else 3
    deck = deck_at(look, *plan.stock, left, full, "chosen" if marked else "", DRAW)
    return deck, _caption(look, plan.stock, f"{left} left")


@lru_cache(maxsize=1024)
def _wanted(look: Look, top: str) -> Patch:
    plan, words = layout(look), " or ".join(NEIGHBOURS[top]).replace("T", "10")
    # Where the stock's caption is close by, any spare column goes between the two.
    return _caption(look, plan.pile, words if plan.fanned else words.rjust(7))


def _caption(look: Look, place: Place, words: str) -> Patch:
    x, y, (columns, rows) = place
    return label(x + (columns - 7) // 2, y + rows, words, look.felt.muted, 7, "centre")


def runs(moves: tuple[Move, ...]) -> tuple[int, int]:
    """Returns how many cards were played since the last draw, and the longest such run so far."""
    lengths = list(map(len, map(str.split, " ".join(moves).split(DRAW))))
    return lengths[-1], max(lengths)


@lru_cache(maxsize=1024)
def _scores(look: Look, score: int, tally: Tally | None) -> tuple[Patch, ...]:
    x, y, columns, rows = layout(look).left
    lines = (
        ((tally.day_name, tally.day), ("Month", tally.month), ("Rank", tally.rank)) if tally else ()
    )
    return (
        figure(x, y, columns, "Game", score, look.felt, True),
        *(
            figure(x, y + at, columns, *line, look.felt)
            for at, line in enumerate(lines[: rows - 1], 1)
        ),
    )


@lru_cache(maxsize=4096)
def _progress(look: Look, cards_left: int, run: int, best: int) -> tuple[Patch, ...]:
    x, y, columns, rows = layout(look).right
    patches = [figure(x, y, columns, "Run", run, look.felt, True)]
    if rows > 3:
        patches.append(meter(look, x, y + 1, columns, run, max(best, columns // 2), (best,)))
    y += len(patches)
    return (
        *patches,
        figure(x, y, columns, "Best run", best, look.felt),
        figure(x, y + 1, columns, "Cards" if columns < 16 else "Cards left", cards_left, look.felt),
    )


@lru_cache(maxsize=512)
def _grounds(look: Look) -> tuple[Patch, ...]:
    return tuple(blank(area, look.felt) for area in layout(look).grounds)


def _draw(look: Look, scene: Scene) -> Frame:
    position: TriPeaks = scene.position
    plan = layout(look)
    frame = [*_grounds(look), *_peaks(look, scene)]
    if position.peaks_cleared and position.peaks:
        frame += (patch for tip in TIPS if not position.holds(tip) for patch in _summit(look, tip))
    pile = _pile(position, scene.moves, plan.fanned + 1)
    takes_it = scene.held and scene.held != DRAW and scene.held in position.legal_moves()
    frame += spread_at(look, *plan.pile, pile, "cue" if takes_it else "", PileControls.pile)
    frame += _stock(look, position.stock_left, scene.pointer == DRAW)
    frame.append(_wanted(look, rank(position.top)))
    frame += _scores(look, position.score, scene.tally)
    frame += _progress(look, position.cards_left, *runs(scene.moves))
    return frame


def _effect(look: Look, scene: Scene, before: TriPeaks) -> Effect:
    if scene.moves[-1] == DRAW:
        return ()
    plan, place = layout(look), int(scene.moves[-1])
    x, y, shape = plan.places[place]
    flight = glide(look, shape, before.deal[place], (x, y), plan.pile[:2])
    x, y = x + shape.columns // 2, y + shape.rows // 2
    if place in TIPS:
        return together(flight, burst(look, x, y + 3, f"PEAK +{PEAK_POINTS}"))
    return together(flash(look, x, y + shape.rows // 3, f"+{CARD_POINTS}"), flight)


def _empty_area(look: Look) -> Area:
    return layout(look).peaks


_PICTURE = ("  #   #   #  ", " # # # # # # ", "H S D C H S D")
VIEW = View("▲▲▲ TRIPEAKS", _draw, ("KS", "AH"), _empty_area, _effect, picture=_PICTURE)
