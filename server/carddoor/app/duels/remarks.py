"""What the screens and text mode both say of a duel."""

from carddoor.app.duels.seat import DuelSeat
from carddoor.domain.scores.standings import Standing
from carddoor.features.matches.duels.duel import CHALLENGER, DEALS, HALVED, Duel
from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.match import State
from carddoor.games.catalog import GAMES
from carddoor.plaintext import plural
from carddoor.sdk import words


def capital(text: str) -> str:
    """For a sentence that may start with the house. A handle stays as its player spells it."""
    return text[0].upper() + text[1:] if text.startswith(("the house (", "a former")) else text


def name(match: FollowedMatch, side: int) -> str:
    return "You" if side == match.side else capital(match.duel.seats[side].name)


def clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def pairing(duel: Duel) -> str:
    return " against ".join(seat.name for seat in duel.seats)


def terms(duel: Duel) -> str:
    pace = "Live" if duel.live else "By correspondence"
    pace = "Against a program" if duel.house else pace
    return f"{pace}, {'void' if duel.voided else 'rated' if duel.rated else 'unrated'}"


def status(match: FollowedMatch) -> str:
    """Where the whole duel stands."""
    duel, other = match.duel, match.duel.seats[match.far].name
    if duel.state is State.WAITING and duel.live:
        return f"Waiting for {other} to join you."
    if match.side is not None:
        return capital(duel.headline(match.side))
    if duel.state is State.FINISHED:
        return capital(f"{duel.seats[duel.winner or CHALLENGER].name} {duel.deed}.")
    return f"It stands at {duel.tally(match.near)}." if duel.is_open else "It is off."


def progress(match: FollowedMatch, side: int, deal: int) -> str:
    """All that one side is told of the other."""
    who, turn = name(match, side), match.turn(side, deal)
    if turn.ended_at:
        return f"{who} ended deal {deal + 1} with {words.points(turn.score)}."
    if not match.has_begun(side, deal):
        return f"{who} {'have' if side == match.side else 'has'} not begun deal {deal + 1}."
    left = "" if turn.left is None else f", {plural(turn.left, 'card')} left"
    return f"{who}: {words.points(turn.score)}{left}."


def rival(seat: DuelSeat) -> str:
    match = seat.match
    if match.duel.state is State.WAITING:
        asked = match.duel.seats[match.far].user
        return f"{asked} has not taken it up yet." if asked else "Nobody has taken it up yet."
    if (theirs := match.turn(match.far, seat.number)).ended_at:
        return f"The score to beat is {theirs.score:,}."
    return progress(match, match.far, seat.number)


def deal_result(match: FollowedMatch, deal: int) -> str:
    """Nothing, until it is decided."""
    if (taker := match.duel.takers[deal]) is None:
        return ""
    if taker == HALVED:
        return f"Deal {deal + 1} is halved at {match.turn(match.near, deal).score:,}."
    high, low = (match.turn(side, deal) for side in (taker, 1 - taker))
    how = f"{high.score:,} to {low.score:,}" if high.game_id and low.game_id else "unopposed"
    if low.game_id and high.score == low.score:
        how = "on the tie-break"
        if high.tie_break != low.tie_break:
            label = GAMES[match.duel.game].tie_break_label.lower()
            how += f": {label} {abs(high.tie_break):,} to {abs(low.tie_break):,}"
    return f"{name(match, taker)} take{'s' * (taker != match.side)} deal {deal + 1}, {how}."


def onward(seat: DuelSeat) -> str:
    """Once its deal has ended."""
    match = seat.match
    if seat.number + 1 == DEALS or not match.duel.is_open:
        return "N shows where the duel stands." if match.duel.is_open else "N shows the result."
    return f"N goes on to deal {seat.number + 2}."


def leaving(seat: DuelSeat) -> str:
    return "leaves with the clock running" if seat.match.duel.live else "keeps this deal for later"


def fate(seat: DuelSeat) -> str:
    if seat.match.duel.live:
        return "Your duel's clock is running. U at the menu goes back to it."
    until = seat.closes_at and seat.closes_at.astimezone(seat.match.session.settings.zone)
    term = f" until {until:%H:%M} on {words.day(until.date())}" if until else ""
    return f"Your duel is kept{term}. U at the menu goes back to it."


def rating(title: str, own: Standing) -> str:
    settled = ", and provisional" if own.provisional else ""
    return f"Your {title} rating is {own.points:,}{settled}."
