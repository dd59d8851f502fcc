"""Playing any game in a browser by pointer alone, knowing only its rules, view and controls."""

import asyncio
from itertools import product

from carddoor.errors import Refusal
from carddoor.sdk.view import Scene
from carddoor.sdk.widgets import backdrop
from carddoor.terminal.cells import clicked
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.input.mouse import DOUBLE_CLICK, RepeatingClick
from carddoor.terminal.profile import Profile, Size
from carddoor.ui.screen.themes import Taste, look_for

_KEYS = {"Enter": "enter", "Tab": "tab", "Space": "space"}


def _targets(settings, size, play):
    """Returns a cell in the middle of each thing on the table that can be pointed at."""
    look = look_for(settings.theme, Profile.of_term("xterm-256color"), size, Taste())
    scene = Scene(play.position, play.game.chosen, moves=play.moves)
    frame, cells = [backdrop(look, look.felt), *play.game.view.draw(look, scene)], {}
    for y, x in product(range(size.rows), range(size.columns)):
        if (click := clicked(frame, x, y)) and click.key == CLICK:
            cells.setdefault(click, []).append((x, y))
    # A deck and its caption are equal as clicks, but only the deck's repeats, so the cell is asked.
    middles = (sorted(own)[len(own) // 2] for own in cells.values())
    return {clicked(frame, *cell): cell for cell in middles}


def _gesture(play, move, targets):
    """Returns what to press on and what to let go on, or else the hint of a button to tap."""
    for start, end in sorted(product(targets, targets), key=lambda pair: pair[0] != pair[1]):
        controls = play.game.controls()
        try:
            made = controls.click(play.position, start.data)
            if (made or controls.release(play.position, end.data)) == move:
                return start, end
        except Refusal:
            continue
    for hint in play.game.controls().hints:
        key = _KEYS.get(hint.name, hint.name)
        if play.game.controls().moves.get(key) == move:
            return hint
    raise AssertionError(f"No gesture makes the move {move}.")


async def play_by_pointer(tab, server, play, moves):
    """Makes the moves that the table does not make by itself, waiting for each to be saved."""
    lines, last = await tab.lines(), None
    size, automatic = Size(len(lines[-1]), len(lines)), play.game.automatic_move
    for move in moves:
        is_own = not (play.moves and automatic and automatic(play.position))
        if is_own:
            await server.saved(play.moves)
            targets = _targets(server.board.site.settings, size, play)
            match _gesture(play, move, targets):
                case (start, end):
                    if _is_beside(targets[start], last) and not isinstance(start, RepeatingClick):
                        await asyncio.sleep(DOUBLE_CLICK)  # or the two would count as one
                    last = targets[start]
                    await (tab.tap(last) if start == end else tab.drag(last, targets[end]))
                case hint:
                    await tab.press(hint.name, hint.brief or hint.does)
        play = play.after(move)
    await server.saved(play.moves)
    return play


def _is_beside(cell, other):
    return other and max(abs(a - b) for a, b in zip(cell, other, strict=True)) <= 1
