"""A game must be playable in words and in every window, and show no more in one than the other."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random

from carddoor.config.settings import ThemeSettings
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import AnyPlay, Move, Position
from carddoor.sdk.conformance.faults import require
from carddoor.sdk.conformance.rules import NONSENSE
from carddoor.sdk.look import Look
from carddoor.sdk.spec import AnySpec
from carddoor.sdk.view import Scene, Tally
from carddoor.terminal.cells import Frame
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.profile import FULL, LARGEST, Profile, Size
from carddoor.ui.screen.themes import Taste, look_for

_WINDOWS = [
    (Profile("utf8", colours=256), FULL),
    (Profile("cp437"), FULL),
    (Profile("ascii"), Size(46, 19)),
    (Profile("utf8", colours=256), Size(46, 47)),
    (Profile("utf8", colours=256), Size(120, 40)),
    (Profile("utf8", colours=256), LARGEST),
]
LOOKS = [
    look_for(ThemeSettings.model_construct(), profile, size, Taste()) for profile, size in _WINDOWS
]
_TALLY = Tally("Today", 12_340, 1_234_560, "#1,234", (56_780, "A rather long handle"))
_TEXT_TABLE_KEYS, _SCREEN_TABLE_KEYS = frozenset("hinrsuv?"), frozenset("fhimrsuvx/?")
_NAMED_KEYS = ("enter", "space", "tab", "left", "right", "up", "down")
_KEYS_ARE = f"a key is a character in lower case, or one of {', '.join(_NAMED_KEYS)}"


def check_words(game: AnySpec, plays: list[AnyPlay]) -> None:
    narrator, lines = game.narrator, []
    for play, then in pairwise(plays):
        position, move = play.position, then.moves[-1]
        advice = narrator.advise(position, move)
        lines += [*_description(game, position), narrator.name(position, move), advice]
        lines += [narrator.deed(position, move, then.position)]
        lines += [narrator.cheer(position, then.position) or "no cheer"]
        if not (game.automatic_move and game.automatic_move(position)):
            typed = {_read(game, position, each) for each in _phrases(advice)}
            require(move in typed, f"nothing in {advice!r} can be typed to make the move {move!r}")
        for nonsense in NONSENSE:
            _read(game, position, nonsense)
    last = plays[-1].position
    lines += [narrator.count(last), *narrator.detail(last, game.chosen)]
    lines += [narrator.why_over(last)] if last.ending else []
    for line in lines:
        require(isinstance(line, str) and line.isprintable(), f"{line!r} is not one line of text")


def _description(game: AnySpec, position: Position) -> list[str]:
    narrator = game.narrator
    details = narrator.detail(position, game.chosen)
    return [narrator.count(position), narrator.prospect(position), *details]


def _phrases(advice: str) -> Iterator[str]:
    words = [word.strip(".,:") for word in advice.lower().split()]
    for first, word in enumerate(words):
        yield "" if word == "enter" else word
        yield from (" ".join(words[first : first + count]) for count in (2, 3))


def _read(game: AnySpec, position: Position, typed: str) -> Move | None:
    if typed not in _TEXT_TABLE_KEYS and typed not in game.narrator.leave:
        with suppress(Refusal):
            return game.narrator.read(position, typed)
    return None


def check_table(game: AnySpec, plays: list[AnyPlay], random: Random) -> None:
    controls = game.controls()
    keys = sorted({*controls.moves, *controls.other_keys})
    require(keys and controls.hints, "the controls must take some keys, and show them")
    for key in keys:
        is_character = len(key) == 1 and key == key.lower() and key.strip()
        require(is_character or key in _NAMED_KEYS, f"{key!r} can never be pressed: {_KEYS_ARE}")
        require(key not in _SCREEN_TABLE_KEYS, f"the key {key!r} is the table's")
    for number, play in enumerate(plays):
        position = play.position
        pointer = None if play.ending else random.choice([None, *position.legal_moves()])
        tally, cues = random.choice([None, _TALLY]), number % 2 == 0
        scene = Scene(position, game.chosen, pointer, tally, moves=play.moves, cues=cues)
        at_an_end = play is plays[0] or play is plays[-1]
        for look in LOOKS if at_an_end else [random.choice(LOOKS)]:
            frame = _drawn(game, look, scene)
            _drawn(game, look, scene._replace(laid_open=True))
            if number and game.view.effect:
                game.view.effect(look, scene, plays[number - 1].position)
        if play.ending:
            return
        targets = [each.click.data for each in frame if each.click and each.click.key == CLICK]
        actions = [(controls.press, key) for key in keys] + [(controls.click, t) for t in targets]
        for act, given in random.sample(actions, min(len(actions), 20)):
            controls.note(position)
            with suppress(Refusal):  # and no other exception
                if isinstance(move := act(position, given), str):
                    position.after(move)
        controls.pointer = None


def _drawn(game: AnySpec, look: Look, scene: Scene) -> Frame:
    return check_frame(look, game.view.draw(look, scene))


def check_frame(look: Look, frame: Frame) -> Frame:
    area = look.area
    right = area.right + (not look.side)  # a ground may run on under the 80th column
    require(frame, "the view drew nothing")
    for x, y, columns, rows in (patch.place for patch in frame if patch.rows):
        require(
            x >= area.x and y >= area.y and x + columns <= right and y + rows <= area.bottom,
            f"{columns}x{rows} cells at {x},{y} lie outside {area}",
        )
    return frame


def as_shown(game: AnySpec, position: Position) -> tuple[object, object]:
    """Returns what the full screen shows of a position, and what is told of it in other ways."""
    frame = game.view.draw(LOOKS[0], Scene(position, game.chosen))
    told = _description(game, position), game.progress and game.progress(position)
    return [(patch.place, patch.rows) for patch in frame], told


def rotated(deal: Deal, *places: int) -> Deal:
    """Moves the card at each of these places to the next, and the last to the first."""
    sources = dict(zip(places, places[-1:] + places[:-1], strict=True))
    return tuple(deal[sources.get(at, at)] for at in range(len(deal)))


def check_secrets(game: AnySpec, deal: Deal) -> None:
    """Two cards that can change places unseen on the screen must do so unheard too."""
    seen, told = as_shown(game, game.start(deal))
    for at in range(len(deal) - 1):
        other_seen, other_told = as_shown(game, game.start(rotated(deal, at, at + 1)))
        require(
            other_seen != seen or other_told == told,
            f"the narrator or `progress` gives away card {at} or {at + 1}, which the view hides",
        )
