"""Cards and tables, drawn for every kind of terminal and many sizes of window."""

from itertools import combinations, product
from random import Random
from statistics import median

import pytest

from carddoor.config.settings import ThemeSettings
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import PACK, Scene, Shape, Tally, card_at, column_at, deck_at, face_name
from carddoor.sdk.drawing.card_art import SHAPES
from carddoor.sdk.drawing.pictures import NUMERALS, PIPS
from carddoor.sdk.widgets import backdrop
from carddoor.terminal.cells import STRIDE
from carddoor.terminal.dialect import dialect_for
from carddoor.terminal.painter import Painter
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.ui.screen.themes import THEMES, Taste, look_for
from tests.support import deals

DEEP = Profile("utf8", 256, modern=True)
PROFILES = [DEEP, Profile("utf8", 16, modern=True), Profile("cp437"), Profile("ascii")]
TALLY = Tally("Today", 12_340, 234_560, "#12", (56_780, "nightowl"))


def look(size=FULL, profile=DEEP, theme=None, note_rows=2):
    return look_for(ThemeSettings(), profile, size, Taste(theme), note_rows)


def text_of(*patches):
    return "\n".join(row[::STRIDE] for patch in patches for row in patch.rows)


def numeral(card):
    return NUMERALS[card[0]]


def inked(patch):
    """Every picture of a rank's or a suit's size that is in one colour, enlarged or not."""
    pixels = []
    for row in patch.rows[:7]:
        each = [row[at : at + STRIDE] for at in range(0, len(row), STRIDE)]
        pixels += ([cell[1 if cell[0] in half else 2] for cell in each] for half in ("█▀", "█▄"))
    found = set()
    for times, y, x, columns in product((1, 2), range(9), range(len(pixels[0])), (4, 5)):
        window = [row[x::times][:columns] for row in pixels[y::times][:5]]
        for ink in {colour for row in window for colour in row}:
            found.add(tuple("".join(".r"[colour == ink] for colour in row) for row in window))
    return found


@pytest.mark.parametrize("profile", PROFILES)
def test_a_card_fills_its_shape_and_its_index_can_be_read_however_it_lies(profile):
    poses = [("", 0), ("cue", 0), ("chosen", 0), ("", 1), ("", 3)]
    for theme, shape, card in product(THEMES, SHAPES, ["TH", "KS", "AC"]):
        seen = look(FULL, profile, theme)
        drawn = [card_at(seen, 0, 0, shape, card, mark, "", depth) for mark, depth in poses]
        assert len({each.rows for each in drawn[:4]}) == 4 or shape.columns == 3, (theme, shape)
        for patch, (_, depth) in zip(drawn, poses, strict=True):
            assert [len(row) // STRIDE for row in patch.rows] == [shape.columns] * shape.rows
            if depth and not seen.cards.stark and shape.columns >= 13 and seen.blocks:
                assert card != "TH" or depth == 1 or numeral(card) in inked(patch), (theme, shape)
                continue
            row = next(row for row in patch.rows if face_name(card) in row[::STRIDE])
            _, ink, paper = row[row[::STRIDE].index(face_name(card)) * STRIDE :][:STRIDE]
            assert ink != paper, (theme, shape, card)


@pytest.mark.parametrize("shape", [each for each in SHAPES if each.rows >= 5])
def test_pips_count_up_to_the_rank_where_there_are_no_blocks_or_no_room_for_them(shape):
    seen, pip = (look(), "♠") if shape.rows == 5 else (look(profile=Profile("ascii")), "*")
    for count, rank in enumerate("23456789T", 2):
        assert text_of(card_at(seen, 0, 0, shape, f"{rank}S")).count(pip) == count + 2 * seen.blocks


@pytest.mark.parametrize("shape", [each for each in SHAPES if each.rows >= 7])
def test_a_large_card_has_its_rank_and_its_suit_in_blocks(shape):
    for card in PACK[::3]:
        if shape.columns >= 13 or card[0] not in "JQK":
            found = inked(card_at(look(), 0, 0, shape, card))
            assert {numeral(card), PIPS[card[1]]} <= found, card


def test_no_two_ranks_suits_or_courts_are_drawn_alike():
    assert (len({*NUMERALS.values()}), len({*PIPS.values()})) == (13, 4)
    for shape in (each for each in SHAPES if each.rows >= 5):
        assert len({card_at(look(), 0, 0, shape, f"{rank}S").rows[-4:-1] for rank in "JQKA"}) == 4


@pytest.mark.parametrize("shape", [Shape(5, 3), Shape(9, 5), Shape(9, 7), Shape(15, 11)])
def test_a_column_of_any_length_fits_and_names_every_card_that_is_face_up(shape):
    for hidden, shown, rows in product((0, 1, 6), (1, 2, 7, 13), (8, 12, 20, 40)):
        cards = (None,) * hidden + tuple(PACK[::4][:shown])
        patches = column_at(look(), 0, 0, shape, cards, rows, click="3")
        assert sum(len(patch.rows) for patch in patches) <= rows
        text = text_of(*patches).replace("10", "T")
        large = set().union(*(inked(patch) for patch in patches if len(patch.rows) == 3))
        for card in filter(None, cards):
            assert face_name(card).replace("10", "T") in text or numeral(card) in large
        assert patches[-1].click.data == f"3:{len(cards) - 1}"


def test_a_deck_thins_as_it_is_drawn():
    widths = [deck_at(look(), 9, 0, Shape(9, 7), left, 48).place[2] for left in (48, 24, 8, 1)]
    assert widths == [12, 11, 10, 9]


def _moments():
    peaks = TRIPEAKS.play(deals.WINNABLE, deals.WINNING_MOVES[: deals.WINNING_MOVES.index("1") + 1])
    yield from (TRIPEAKS.play(deals.WINNABLE), peaks)
    hand = BACKHOUSE.play(deals.BACKHOUSE_SPLIT, deals.BACKHOUSE_SPLIT_MOVES)
    split = deals.BACKHOUSE_SPLIT_MOVES.index("s")
    yield from (hand.rewound(at) for at in (split, split + 9, len(hand.moves) - 3))


@pytest.mark.parametrize("play", [*_moments()])
def test_in_any_window_a_table_keeps_to_its_area_and_no_words_are_covered(play):
    scene = Scene(play.position, play.game.chosen, tally=TALLY, moves=play.moves)
    columns, rows = (46, 60, 70, 79, 80, 108, 120, 160, 240), (19, 22, 24, 30, 36, 48, 72)
    for *size, note_rows in product(columns, rows, (2, 6)):
        seen = look(Size(*size), note_rows=note_rows)
        frame, area = play.game.view.draw(seen, scene), seen.area
        for x, y, across, down in (patch.place for patch in frame):
            assert area.y <= y <= area.bottom - down, (size, note_rows)
            assert x + across <= area.right + (not seen.side), (size, note_rows)
        words = [each for each in frame if len(each.rows) == 1 and "──" not in text_of(each)]
        cards = [each for each in frame if len(each.rows) > 1 and each.click]
        for one, other in [*combinations(words, 2), *product(words, cards)]:
            assert not one.mask & other.mask, (size, note_rows, text_of(one, other))


@pytest.mark.parametrize("game", [TRIPEAKS, BACKHOUSE])
def test_a_median_move_takes_at_most_700_bytes_and_a_large_window_is_used(game):
    sizes = []
    for seed in range(12):
        play = game.play(tuple(Random(seed).sample(PACK, len(PACK))))
        painter = Painter(dialect_for(DEEP), FULL, FULL)
        while not play.ending:
            scene = Scene(play.position, game.chosen, moves=play.moves)
            frame = [backdrop(look(), look().felt), *game.view.draw(look(), scene)]
            sizes.append(len(painter.paint(frame)))
            play = play.after(play.position.legal_moves()[0])
    assert median(sizes) <= 700

    frame = game.view.draw(look(Size(160, 48)), Scene(game.start(deals.WINNABLE), game.chosen))
    cards = [patch.place for patch in frame if patch.click and len(patch.rows) > 1]
    assert max(x + across for x, _, across, _ in cards) - min(x for x, *_ in cards) > 90
    assert max(y + down for _, y, _, down in cards) - min(y for _, y, *_ in cards) > 30
