"""The Cribbage table: the pegging board, the cards in play or being counted, and the hand."""

from carddoor.games.cribbage.counting import Cards, pips
from carddoor.games.cribbage.narrator import Calling, call
from carddoor.games.cribbage.rules import GAME, Count, Cribbage
from carddoor.sdk import (
    HIDDEN,
    Area,
    Frame,
    Look,
    Mark,
    TableScene,
    card_at,
    card_shape,
    fan_at,
    hand_at,
    held_at,
    label,
    peg_at,
    peg_board,
    plate_at,
)


def draw(look: Look, scene: TableScene) -> Frame:
    position: Cribbage = scene.position
    area, (near, far) = look.area, scene.party.clockwise
    calling: Calling | None = scene.focus
    pegged = position.counts[: calling.at + calling.is_pegged] if calling else position.counts
    pegs = [_pegs(position, pegged, seat) for seat in (far, near)]
    margin = int(area.rows >= 30)
    room = area._replace(y=area.y + margin, rows=max(6, min(13, area.rows * 3 // 10 + 1)))
    board = peg_board(look, room, tuple(pegs))
    top = board.y + len(board.rows) + margin
    play, hand, held, plates = _divided(look, Area(area.x, top, area.columns, area.bottom - top))
    frame = [board, *held_at(look, held, position.hands[far])]
    tags = tuple(
        (scene.tags and scene.tags[seat]) or "crib" * (seat == position.dealer) for seat in (0, 1)
    )
    for lane, (seat, plate) in enumerate(zip((far, near), plates, strict=True)):
        frame.append(plate_at(look, plate, scene._replace(tags=tags), seat, str(pegs[lane][1])))
        frame.append(peg_at(look, plate.x - 1, plate.y, lane, plate.rows))
    count = position.counts[calling.at] if calling else None
    frame += _middle(look, play, scene, count)
    if calling and count and count.part in ("hand", "crib"):
        return frame + _calls(look, hand, scene, count, calling)
    return frame + hand_at(look, hand, scene, 6)


def _divided(look: Look, area: Area) -> tuple[Area, Area, Area, list[Area]]:
    """Gives the places of the play, the near hand, the far hand, and the two seats' names."""
    x, y, columns, rows = area
    hand_rows = max(3, min(12, rows * 2 // 5 + (rows < 16)))
    if rows >= 18:  # With height to spare the seats lie above and below the play.
        middle, backs = area.centred(30, 1).x, 3 if rows >= 24 else 1
        hand = Area(x, area.bottom - 1 - hand_rows, columns, hand_rows)
        play = Area(x, y + 1 + backs, columns, hand.y - y - 1 - backs)
        plates = [Area(middle, y, 30, 1), Area(middle, area.bottom - 1, 30, 1)]
        return play, hand, Area(middle, y + 1, 30, backs), plates
    x, side = x + 2 - look.compact, 12 if look.compact else 17
    hand = Area(x + side, area.bottom - hand_rows, area.right - x - side, hand_rows)
    play = hand._replace(y=y, rows=rows - hand_rows)
    plates = [Area(x, y, side, 2), Area(x, area.bottom - 2, side, 2)]
    gap = int(rows > 8)
    return play, hand, Area(x, y + 2 + gap, side, min(3, rows - 4)), plates


def _pegs(position: Cribbage, counts: tuple[Count, ...], seat: int) -> tuple[int, int]:
    """Gives a seat's back peg and front peg. The back one marks the score before the last."""
    gains = [hand[seat] for hand in position.sheet]
    gains += [count.points for count in counts if count.seat == seat]
    last = next((gain for gain in reversed(gains) if gain), 0)
    return sum(gains) - last, min(GAME, sum(gains))


def _middle(look: Look, area: Area, scene: TableScene, count: Count | None) -> Frame:
    """Draws the starter, and beside it the pile in play or the cards that are being counted."""
    position: Cribbage = scene.position
    lit: Cards = scene.focus.lit if scene.focus else ()
    cards = count.cards if count else position.pile
    has_captions = area.rows > 3
    shape = card_shape(min(15, area.columns // 5), area.rows - has_captions)
    if shape.columns > 11 and len(cards) > 5:  # Larger cards cannot be read when they overlap.
        shape = card_shape(11, shape.rows)
    x, y, columns, _ = area.centred(
        min(area.columns - 1, 6 * shape.columns + 4), shape.rows + has_captions
    )
    starter = None if position.starter == HIDDEN else position.starter
    mark: Mark = "chosen" if starter in lit else ""
    frame = [card_at(look, x + columns - shape.columns, y, shape, starter, mark)]
    pile = Area(x, y, columns - shape.columns - 1, shape.rows)
    whose = scene.party.whose(count.seat if count else position.dealer)
    if count and count.part in ("hand", "crib"):
        words = f"{whose} {count.part}"
    else:
        words = f"Count {pips(cards)}" if position.is_cut else f"{whose} crib"
    if has_captions and (count or position.to_act):
        frame.append(
            label(
                x + columns - max(7, (shape.columns + 7) // 2),
                pile.bottom,
                "Starter",
                look.felt.muted,
            )
        )
        frame.append(
            label(
                pile.centred(len(words[: pile.columns - 2]), 1).x,
                pile.bottom,
                words[: pile.columns - 2],
                look.felt.accent,
            )
        )
    elif not cards and position.to_act:
        frame.append(
            label(pile.centred(len(words), 1).x, y + 1, words[: pile.columns], look.felt.accent)
        )
    if not position.is_cut and has_captions:  # The crib fills as cards are picked or laid away.
        cards = (HIDDEN,) * sum(map(len, position.laid)) + tuple(scene.picked)
    return frame + fan_at(look, pile, shape, cards, lit)


def _calls(look: Look, area: Area, scene: TableScene, count: Count, calling: Calling) -> Frame:
    """Lists the calls so far where the hand was. If they are too many, the first ones go."""
    calls = [call(count.found[:at]) for at in range(1, calling.called + 1)]
    calls += [f"{count.points or 'nothing'} in all"] * calling.is_pegged
    shown = calls[-(area.rows - 1) :]
    x = area.centred(21, 1).x
    pens = [look.felt.text] * (len(shown) - 1) + [look.felt.accent]
    return [
        label(x, y, words.capitalize(), pen, 21, "centre")
        for y, words, pen in zip(range(area.y + 1, area.bottom), shown, pens, strict=False)
    ]
