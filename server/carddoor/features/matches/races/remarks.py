"""What the screens and text mode both say of a race."""

from collections.abc import Iterator
from typing import NamedTuple

from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.match import State
from carddoor.features.matches.races.rules import Race, Round, has_raced
from carddoor.games.rules import AnyPlay
from carddoor.plaintext import plural
from carddoor.sdk import words


class Runner(NamedTuple):
    seat: int  # in the round
    place: int
    name: str
    score: int
    left: int | None
    state: str  # "done", "gone", or nothing while it plays
    is_own: bool


def runners(heat: FollowedMatch[Round], own_play: AnyPlay | None = None) -> list[Runner]:
    """Lists a round's seats with the one that is ahead first."""
    turns = [heat.turn(seat, 0) for seat in range(len(heat.latest.seats))]
    if own_play and heat.side is not None:
        progress, position = own_play.game.progress, own_play.position
        left = progress(position) if progress else None
        turns[heat.side] = turns[heat.side]._replace(score=position.score, left=left)
    merits = [(turn.score, turn.tie_break) for turn in turns]
    found = [
        Runner(
            number,
            1 + sum(merit > merits[number] for merit in merits),
            heat.name(number),
            turn.score,
            turn.left,
            "done" if turn.ended_at else "gone" if seat.gone_at else "",
            number == heat.side,
        )
        for number, (seat, turn) in enumerate(zip(heat.latest.seats, turns, strict=True))
    ]
    return sorted(found, key=lambda runner: runner.place)


def status(heat: FollowedMatch[Round]) -> str:
    """Says how the round stands, or how it ended."""
    if heat.latest.is_open:
        playing = sum(not turn.ended_at for turn in heat.latest.turns)
        joining = "You are in the next round. " * (heat.side is None)
        return f"{joining}{playing} of {len(heat.latest.seats)} still racing."
    if heat.latest.state is not State.FINISHED:
        return "This round is off, and counts for nothing."
    first, second, *_ = field = runners(heat)
    if second.place == 1:
        return "This round is a tie."
    sooner = f", by reaching {first.score:,} sooner" * (first.score == second.score)
    own = next((f" You are {words.ordinal(each.place)}." for each in field[1:] if each.is_own), "")
    return f"{first.name} win{'s' * (not first.is_own)} the round{sooner}.{own}"


def results(heat: FollowedMatch[Round]) -> Iterator[str]:
    """Gives the sentences that text mode says once each, as they become true."""
    if heat.latest.is_open:
        yield from (heat.progress(seat, 0) for seat in heat.others if heat.turn(seat, 0).ended_at)
        return
    yield status(heat)
    for each in runners(heat) if heat.latest.state is State.FINISHED else ():
        beaten = plural(heat.turn(each.seat, 0).mark or 0, "seat")
        place = words.ordinal(each.place)
        yield f"{place}: {each.name}, {words.points(each.score)}, {beaten} beaten."


def totals(room: FollowedMatch[Race]) -> str:
    seats = [
        (room.name(n), seat.points) for n, seat in enumerate(room.latest.seats) if has_raced(seat)
    ]
    standing = ", ".join(f"{name} {points}" for name, points in sorted(seats, key=lambda s: -s[1]))
    return f"Totals after {plural(len(room.latest.rounds), 'round')}: {standing}." if seats else ""


def onward(room: FollowedMatch[Race]) -> str:
    race = room.latest
    if race.host == room.side:
        return f"N starts another round, of {race.game_title}."
    return f"{room.name(race.host or 0)} will start the next round, of {race.game_title}."
