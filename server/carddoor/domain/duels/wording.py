"""A duel in a sentence, for notices, lists and the log."""

from carddoor.domain.duels.duel import CHALLENGER, OPPONENT, Duel, State


def tally(duel: Duel, side: int) -> str:
    """Deals taken, that side's first."""
    return f"{duel.takers.count(side)}-{duel.takers.count(1 - side)}"


def pairing(duel: Duel) -> str:
    return " against ".join(side.name for side in duel.sides)


def deed(duel: Duel) -> str:
    """To follow the name of the winner of a finished duel, or in a draw the challenger's."""
    side = duel.winner or CHALLENGER
    verb = "drew with" if duel.drawn else "beat"
    return f"{verb} {duel.sides[1 - side].name} at {duel.title}, {tally(duel, side)}"


def headline(duel: Duel, side: int) -> str:
    """Where it stands, as said to one of its sides."""
    other, title = duel.sides[1 - side].name, duel.title
    kind = "invitation" if duel.live else "challenge"
    if duel.voided:
        return f"Your {title} duel with {other} is void."
    match duel.state:
        case State.FINISHED:
            verb = "drew with" if duel.drawn else "beat" if duel.winner == side else "lost to"
            return f"You {verb} {other} at {title}, {tally(duel, side)}."
        case State.DECLINED if side == CHALLENGER:
            return f"{other} declined your {title} {kind}."
        case State.DECLINED:
            return f"You declined {other}'s {title} {kind}."
        case State.LAPSED if duel.started_at:
            return f"Your {title} duel with {other} was not finished."
        case State.LAPSED if side == CHALLENGER:
            return f"Your {title} {kind} to {other} has lapsed."
        case State.LAPSED:
            return f"{other}'s {title} {kind} has lapsed."
        case State.WAITING if side == OPPONENT and duel.live:
            return f"{other} invites you to a live {title} duel."
        case State.WAITING if side == OPPONENT:
            return f"{other} challenges you at {title}."
        case _ if duel.awaits(side):
            return f"You have {title} to play against {other}."
        case State.WAITING:
            return f"Your {title} {kind} is waiting for {other}."
    return f"Your {title} duel is waiting for {other} to finish."
