"""What the screens and text mode both say of a duel."""

from collections.abc import Sequence
from functools import partial

from carddoor.app.flows.menus import browse, giving
from carddoor.app.play.seat import Seat
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.domain.scores.standings import Standing
from carddoor.features.matches.duels import conceding
from carddoor.features.matches.duels.duel import CHALLENGER, DEALS, TIED, Duel
from carddoor.features.matches.following import FollowedMatch, capital
from carddoor.features.matches.match import State
from carddoor.features.matches.table import MatchDeal
from carddoor.games.catalog import GAMES
from carddoor.sdk import words


def pairing(duel: Duel) -> str:
    return " against ".join(seat.name for seat in duel.seats)


def terms(duel: Duel) -> str:
    pace = "Live" if duel.live else "By correspondence"
    pace = "Against a program" if duel.house else pace
    return f"{pace}, {'void' if duel.voided else 'rated' if duel.rated else 'unrated'}"


def status(match: FollowedMatch[Duel]) -> str:
    """Says where the whole duel stands."""
    duel, other = match.latest, match.latest.seats[1 - match.near].name
    if duel.state is State.WAITING and duel.live:
        return f"Waiting for {other} to join you."
    if match.side is not None:
        return capital(duel.headline(match.side))
    if duel.state is State.FINISHED:
        return capital(f"{duel.seats[duel.winner or CHALLENGER].name} {duel.deed}.")
    return f"It stands at {duel.tally(match.near)}." if duel.is_open else "It is off."


def deal_result(match: FollowedMatch[Duel], deal: int) -> str:
    """Says who has taken a deal and why, or nothing until it is decided."""
    if (taker := match.latest.takers[deal]) is None:
        return ""
    if taker == TIED:
        return f"Deal {deal + 1} is tied at {match.turn(match.near, deal).score:,}."
    high, low = (match.turn(side, deal) for side in (taker, 1 - taker))
    how = f"{high.score:,} to {low.score:,}" if high.game_id and low.game_id else "unopposed"
    if low.game_id and high.score == low.score:
        how = "on the tie-break"
        if high.tie_break != low.tie_break:
            label = GAMES[match.latest.game].tie_break_label.lower()
            how += f": {label} {abs(high.tie_break):,} to {abs(low.tie_break):,}"
    return f"{match.name(taker)} take{'s' * (taker != match.side)} deal {deal + 1}, {how}."


def absence(match: FollowedMatch[Duel], with_time: bool = True) -> str:
    """Says that the other side has gone, and what can be done about it; or else nothing."""
    gone_at = match.latest.absent_since(far := 1 - match.near) if match.side is not None else None
    if not gone_at:
        return ""
    if seconds := match.seconds_until(gone_at + conceding.CLAIM_AFTER):
        wait = f"{seconds} s" if with_time else "a minute"
        return f"{match.name(far)} has gone. You can claim in {wait}."
    how = "Type claim" if match.session.text_mode else "Press L"
    return f"{match.name(far)} has gone. {how} to claim."


def ways_out(ui: UI, match: FollowedMatch[Duel]) -> list[Choice]:
    """Gives resigning and claiming, as far as each applies."""

    async def resign() -> None:
        choices = [Choice("Y", "Yes, resign", giving(True))]
        intro = ["Resigning loses the whole duel, however the deals stand."]
        if await browse(ui, Menu("Resign", "Duel", choices, "Resign?", intro)):
            await match.change(conceding.resign, ui.session.holder)

    if match.side is None or match.latest.state is not State.PLAYING:
        return []
    claim = Choice("L", "Claim", partial(match.change, conceding.claim, ui.session.holder))
    return [Choice("G", "Resign", resign)] + [claim] * bool(absence(match))


class DuelDeal(MatchDeal):
    match: FollowedMatch[Duel]

    def extras(self) -> Sequence[Choice]:
        return ways_out(self.ui, self.match)

    @property
    def rival(self) -> str:
        """How the other side is doing at this deal."""
        match, far = self.match, 1 - self.match.near
        if match.latest.state is State.WAITING:
            asked = match.latest.seats[far].user
            return f"{asked} has not taken it up yet." if asked else "Nobody has taken it up yet."
        if (theirs := match.turn(far, self.number)).ended_at:
            return f"The score to beat is {theirs.score:,}."
        return match.progress(far, self.number)

    @property
    def onward(self) -> str:
        if not self.match.latest.is_open:
            return "N shows the result"
        is_last = self.number + 1 == DEALS
        return (
            "N shows where the duel stands" if is_last else f"N goes on to deal {self.number + 2}"
        )

    def afterwards(self, seat: Seat) -> str:
        return f"{self.onward}. X leaves."

    def fate(self, seat: Seat) -> str:
        if self.match.latest.live:
            return "Your duel's clock is running. U at the menu goes back to it."
        until = self.closes_at and self.closes_at.astimezone(seat.session.settings.zone)
        term = f" until {until:%H:%M} on {words.day(until.date())}" if until else ""
        return f"Your duel is kept{term}. U at the menu goes back to it."


def rating(title: str, own: Standing, change: int | None = None) -> str:
    moved = "" if change is None else f" ({change:+})"
    return f"Your {title} rating is {own.points:,}{moved}{', and provisional' * own.provisional}."
