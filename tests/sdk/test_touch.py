"""On a phone every move can be made with a finger, and a dragged card goes with it."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.sdk import Refusal, Scene, stacked
from carddoor.sdk.widgets import backdrop
from carddoor.terminal import masks
from carddoor.terminal.cells import STRIDE
from carddoor.terminal.dragging import Drag, carried
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.profile import Size
from carddoor_golf import GOLF
from tests.sdk.test_drawing import TALLY, look, text_of
from tests.support.tableaus import freecell
from tests.support.terminals import eventually
from tests.ui.screen.test_mouse_and_pastes import report, sit

SOLITAIRES = [*(GAMES[key] for key in ("tripeaks", "backhouse", "freecell", "klondike")), GOLF]
PHONES = [Size(46, 47), Size(46, 36)]
GOLD = chr(221)


def drawn(game, position, seen, **scene):
    return [backdrop(seen, seen.felt), *game.view.draw(seen, Scene(position, game.chosen, **scene))]


def fingertips(frame):
    """The clicks of the patches that have 4 columns by 2 rows in view."""
    found, covered = set(), 0
    for patch in reversed(frame):
        x, y, columns, rows = patch.place
        spots = product(range(x, x + columns - 3), range(y, y + rows - 1))
        if patch.click and any(not masks.area(*spot, 4, 2) & covered for spot in spots):
            found.add(patch.click)
        covered |= patch.mask
    return found


def by_touch(game, position, clicks):
    names = [click.data for click in clicks if click.key == CLICK]
    buttons = [click.key.replace(" ", "space") for click in clicks if click.key != CLICK]
    moves = {game.controls().press(position, key) for key in buttons}
    for start, end in product(names, names):
        controls = game.controls()
        with suppress(Refusal):
            moves.add(controls.click(position, start) or controls.release(position, end))
    return moves


def moments(game):
    random = Random(5)
    play = game.play(shuffled(random))
    while not play.ending and len(play.moves) < 40:
        yield play
        legal = play.position.legal_moves()
        play = play.after(random.choice([move for move in legal if move != "d"] or legal))


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("game", SOLITAIRES, ids=lambda game: game.key)
def test_every_move_is_one_tap_or_one_drag_between_targets_that_a_finger_can_hit(game, size):
    for play in [*moments(game)][:: 1 if game.key == "backhouse" else 8]:
        frame = drawn(game, play.position, look(size), tally=TALLY, moves=play.moves)
        assert {*play.position.legal_moves()} <= by_touch(game, play.position, fingertips(frame))


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("game", SOLITAIRES, ids=lambda game: game.key)
def test_a_phones_table_uses_its_height(game, size):
    frame = drawn(game, game.start(shuffled(Random(1))), look(size))
    cards = [each for each in frame if each.click and not each.click.data.endswith(":")]
    assert max(each.y + len(each.rows) for each in cards) > size.rows / 2


def lit(frame):
    return {each.click.data for each in frame if each.click and GOLD in each.cells[2::STRIDE]}


def test_a_dragged_run_leaves_its_column_and_the_places_that_take_it_light_up():
    game, position = (
        GAMES["freecell"],
        freecell(
            "KD 9S 8H 7S | TH | 9C | 3D | 5C | 2C | 2S | 2H",
        ),
    )
    frame = drawn(game, position, look(), pointer="1_x2", held="1:2")
    assert lit(frame) == {"1:*", "3:*", "3:0"}
    start = next(each for each in frame if each.click and each.click.data == "1:2")
    *table, eight, seven = carried(frame, Drag(start.click, 20, 3))
    assert (eight.x, eight.y, seven.y) == (start.x + 20, start.y + 3, start.y + 4)
    assert "8♥" in text_of(eight)
    assert not {"8♥", "7♠"} & {*text_of(*table).replace("▐", " ").split()}


@pytest.mark.parametrize(("right", "down"), [(-500, -500), (500, 500)])
def test_a_card_cannot_be_dragged_off_the_stage(right, down):
    frame = drawn(GOLF, GOLF.start(stacked("")), look(), held="4:4")
    start = next(each for each in frame if each.click and each.click.data == "4:4")
    card = carried(frame, Drag(start.click, right, down))[-1]
    assert card.rows == start.rows
    assert card.mask & masks.area(0, 0, 79, 24) == card.mask != start.mask


@pytest.mark.parametrize(
    ("game", "deal", "plays", "does_not"),
    [
        (GAMES["tripeaks"], ".. " * 18 + "QH 3D " + ".. " * 8 + "JS", "18", "19"),
        (GOLF, ".. " * 28 + "KS 2D " + ".. " * 5 + "AH", "2:4", "1:4"),
    ],
)
def test_the_pile_lights_up_only_for_a_card_that_it_takes(game, deal, plays, does_not):
    position = game.start(stacked(deal))
    assert "pile" in lit(drawn(game, position, look(), held=plays))
    assert "pile" not in lit(drawn(game, position, look(), held=does_not))


async def test_the_table_tells_the_view_of_a_drag_so_that_the_card_beneath_shows_whole(server):
    player = await sit(server, "freecell", GAMES["freecell"].numbered_deal(1))
    await player.see("6♠")
    x, y = player.find("6♠")
    assert player.text.count("6♦") == 1
    player.send(report(x, y) + report(x + 30, y + 3, button=32))
    await eventually(lambda: player.text.count("6♦") == 2)
