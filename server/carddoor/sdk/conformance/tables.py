"""What the board relies on in a shared game, above all that no seat learns another's cards."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from carddoor.games import catalog
from carddoor.games.cards import PACK, Deal, shuffled
from carddoor.games.rules import IllegalMove, Move
from carddoor.sdk.conformance.faults import blaming, require
from carddoor.sdk.conformance.rules import NONSENSE
from carddoor.sdk.conformance.showing import LOOKS, check_frame
from carddoor.sdk.options import Options
from carddoor.sdk.tables.rules import ScoreSheet, cards_of
from carddoor.sdk.tables.scene import Party, TableScene
from carddoor.sdk.tables.spec import AnyTableSpec

_MOST_MOVES, _MOST_HANDS = 300, 200
_SWAPS = 40  # pairs of cards that are exchanged, for each seat of each deal
_NAMES = ("A rather long handle", "Al", "House Elm", "Pat (north)") * 2


class _RandomHand(NamedTuple):
    deal: Deal
    sheet: ScoreSheet
    options: Options
    moves: list[tuple[int, Move]]
    positions: list[Any]


def check_table_game(spec: AnyTableSpec, *, deals: int = 3) -> None:
    """Plays seeded games at random under each option, and raises AssertionError at a fault."""
    with blaming("the spec"):
        catalog.admit(spec.key, spec)
        require(all(text and text.isprintable() for text in spec.help), "a text is not one line")
    with blaming("the lesson"):
        _check_lesson(spec)
    variants = [
        {**spec.defaults, option.name: choice}
        for option in spec.options
        for choice in option.choices
        if choice != option.default
    ]
    for seed, options in enumerate([spec.defaults] * deals + variants):
        random, where = Random(seed), f"(options {dict(options)}, game {seed})"
        with blaming(f"the rules {where}"):
            hands = list(_play_game(spec, options, random))
        for hand in (hands[0], hands[-1]):
            with blaming(f"hidden cards {where}"):
                for seat in (None, *range(spec.seats)):
                    _check_hands_hidden(hand, seat)
                    _check_secrets(spec, hand, seat, random)
            with blaming(f"the view or the narrator {where}"):
                _check_showing(spec, hand, random)
            with blaming(f"the house or a badge {where}"):
                _check_house(spec, hand, random)


def _check_lesson(spec: AnyTableSpec) -> None:
    if lesson := spec.lesson:
        position = spec.start(lesson.deal, (), spec.defaults)
        for move in filter(None, (step.move for step in lesson.steps)):
            while 0 not in position.to_act:
                seat = position.to_act[0]
                reply = spec.house["steady"](position.seen_by(seat), seat, Random(0))
                position = position.after(seat, reply)
            position = position.after(0, move)


def _play_game(spec: AnyTableSpec, options: Options, random: Random) -> Iterator[_RandomHand]:
    sheet: ScoreSheet = ()
    while len(sheet) < _MOST_HANDS:
        deal = shuffled(random)
        hand = _RandomHand(deal, sheet, options, [], [spec.start(deal, sheet, options)])
        while (position := hand.positions[-1]).to_act:
            require(len(hand.moves) < _MOST_MOVES, f"a hand goes on past {_MOST_MOVES} moves")
            require(position.places is None, "there are places before the game is over")
            seat = random.choice(position.to_act)
            move = random.choice(position.legal_moves(seat))
            is_word = move.isalnum() and move.islower()
            require(cards_of(move) or is_word, f"{move!r} is neither cards nor a word")
            if not sheet:
                _check_position(spec, position, seat, move)
            hand.moves.append((seat, move))
            hand.positions.append(position.after(seat, move))
        require(len(position.points) == spec.seats, "`points` lacks a figure for each seat")
        yield hand
        if position.places:
            return
        sheet += (tuple(position.points),)
    raise AssertionError(f"a game goes on past {_MOST_HANDS} hands")


def _check_position(spec: AnyTableSpec, position: Any, seat: int, move: Move) -> None:
    copy = pickle.loads(pickle.dumps(position))
    require(position.after(seat, move) == copy.after(seat, move), "a move has two results")
    require(position == copy, "a move changed the position that it was made from")
    seen = position.seen_by(seat)
    require(seen.legal_moves(seat) == position.legal_moves(seat), "a seat cannot see its moves")
    others = [(other, move) for other in range(spec.seats) if other not in position.to_act]
    for mover, wrong in (*others, *((seat, nonsense) for nonsense in NONSENSE)):
        if mover != seat or wrong not in position.legal_moves(seat):
            with suppress(IllegalMove):
                position.after(mover, wrong)
                raise AssertionError(f"seat {mover} was allowed the move {wrong!r}")


def _told(spec: AnyTableSpec, hand: _RandomHand, at: int, party: Party) -> list[str]:
    """Gives all that the narrator says to one seat about a position, and the move before it."""
    narrator, seen = spec.narrator, hand.positions[at].seen_by(party.own)
    lines = [*narrator.detail(seen, party)]
    lines += [narrator.request(seen, party)] if party.own in seen.to_act else []
    if not at:
        return [*lines, narrator.opening(seen, party)]
    before, mover = hand.positions[at - 1].seen_by(party.own), hand.moves[at - 1][0]
    return lines + [beat.words for beat in narrator.deed(before, mover, seen, party)]


def _check_hands_hidden(hand: _RandomHand, seat: int | None) -> None:
    once_held: set[str] = set()
    for position in hand.positions:
        once_held.update(() if seat is None else position.hands[seat])
        seen = repr(position.seen_by(seat))
        for card in {card for cards in position.hands for card in cards} - once_held:
            require(repr(card) not in seen, f"`seen_by({seat})` has {card}, from another's hand")


def _check_secrets(spec: AnyTableSpec, hand: _RandomHand, seat: int | None, random: Random) -> None:
    """Exchanges two cards in the deal and the moves. Until one is shown, a seat must not notice."""
    party = Party(_NAMES[: spec.seats], seat)
    for _ in range(_SWAPS):
        one, other = random.sample(PACK, 2)
        swap = {one: other, other: one}
        deal = tuple(swap.get(card, card) for card in hand.deal)
        twin = hand._replace(deal=deal, positions=[spec.start(deal, hand.sheet, hand.options)])
        for at, position in enumerate(hand.positions):
            if at:
                mover, move = hand.moves[at - 1]
                move = "".join(swap.get(card, card) for card in cards_of(move)) or move
                try:
                    twin.positions.append(twin.positions[-1].after(mover, move))
                except IllegalMove:
                    break
            seen, twin_seen = position.seen_by(seat), twin.positions[at].seen_by(seat)
            if seen == twin_seen:
                continue
            if position.to_act != twin.positions[at].to_act:
                break  # Whose turn it is may follow from the cards, and every seat sees that.
            held = [set(cards) for cards in position.hands]
            own = held.pop(seat) if seat is not None else set()
            is_told = _told(spec, hand, at, party) != _told(spec, twin, at, party)
            is_held = all(any(card in cards for cards in held) for card in swap)
            who = "a watcher" if seat is None else f"seat {seat}"
            require(
                own & set(swap) or (is_told and not is_held),
                f"after {at} moves, what {who} sees depends on where {one} and {other} lie",
            )
            break


def _check_showing(spec: AnyTableSpec, hand: _RandomHand, random: Random) -> None:
    for at, (before, after) in enumerate(pairwise(hand.positions), 1):
        own = random.choice([None, *range(spec.seats)])
        party, seen = Party(_NAMES[: spec.seats], own), after.seen_by(own)
        for line in _told(spec, hand, at, party):
            require(line and line.isprintable(), f"{line!r} is not one line of text")
        moves = seen.legal_moves(own) if own is not None else []
        playable = [card for move in moves for card in cards_of(move)]
        tags = ("away",) * spec.seats
        scenes = [TableScene(seen, party, None, tags, set(playable) or None, *playable[:1])]
        beats = spec.narrator.deed(before.seen_by(own), hand.moves[at - 1][0], seen, party)
        scenes += [TableScene(seen, party, beat.focus) for beat in beats if beat.focus]
        for scene in (*scenes, TableScene(after, party)):
            for look in LOOKS if at in (1, len(hand.moves)) else [random.choice(LOOKS)]:
                check_frame(look, spec.draw(look, scene))


def _check_house(spec: AnyTableSpec, hand: _RandomHand, random: Random) -> None:
    for position in (hand.positions[0], *random.choices(hand.positions[:-1], k=2)):
        seat = position.to_act[0]
        for player in spec.house.values():
            seen = position.seen_by(seat)
            position.after(seat, pickle.loads(pickle.dumps(player))(seen, seat, random))
    for badge in spec.badges:
        badge.earned(hand.positions[-1], 0)
