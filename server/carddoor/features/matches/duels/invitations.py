"""What waits on a player: a live invitation while it stands, and lines for the front page."""

from collections.abc import Iterator
from functools import partial

from carddoor.app.caller import Errand
from carddoor.app.crowd import Crowd, for_each
from carddoor.app.flows import joining
from carddoor.app.front import SOMEBODY_WAITS, ForToday
from carddoor.app.port import UI
from carddoor.app.session import ACCEPT, Session
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.duels import lists, offers, playing, starting
from carddoor.features.matches.duels.duel import CHALLENGER, OPPONENT, Duel
from carddoor.features.matches.duels.rating_book import SECOND
from carddoor.features.matches.events import LobbyChanged
from carddoor.features.matches.match import State
from carddoor.features.talk.ignoring import ignored_by


class _Shown:
    duel_id: int | None = None
    banner = ""


async def follow_for_ever(crowd: Crowd) -> None:
    """Each process reads the live invitations once, for all its callers."""
    services, standing = crowd.services, list[Duel]()

    def show(session: Session) -> None:
        ignored = session.preferences.ignoring
        own = (duel for duel in standing if duel.seats[OPPONENT].account_id == session.account_id)
        _show(
            session, next((d for d in own if d.seats[CHALLENGER].account_id not in ignored), None)
        )

    async def read() -> None:
        named = (lists.IS_LIVE, SECOND.account_id.is_not(None))
        before, standing[:] = list(standing), await services.db.read(lists.waiting, *named)
        invited = {duel.seats[OPPONENT].account_id for duel in (*before, *standing)}
        if invited:
            for_each(
                crowd.where(lambda each: each.has_arrived and each.account_id in invited), show
            )

    await crowd.follow(LobbyChanged, lambda: services.limits.audience_poll, read)


def _show(session: Session, duel: Duel | None) -> None:
    shown = session.state(_Shown)
    if shown.duel_id == (duel_id := duel.id if duel else None):
        return
    session.banners = [banner for banner in session.banners if banner.text != shown.banner]
    shown.duel_id, session.offer = duel_id, None
    if duel:
        session.offer = partial(_accept, duel=duel)
        how = "Type" if session.text_mode else "Press"
        shown.banner = f"{duel.headline(OPPONENT)} {how} {ACCEPT} to accept."
        session.announce(shown.banner)
    session.connection.signal("offer", ACCEPT if duel else None)
    session.connection.signal("title", duel.headline(OPPONENT) if duel else None)
    session.on_change()


async def _accept(session: Session, duel: Duel) -> Errand:
    accepted = await starting.accept(session, duel)
    _show(session, None)
    return partial(playing.play, duel=accepted)


async def take_up(ui: UI, duel: Duel) -> None:
    """Leads a player to a duel that is theirs, or that they can take up. A guest signs up first."""
    session = ui.session
    if not session.player:
        ui.say("A challenge is for players, so sign up or sign in first.")
        await joining.join(ui)
    if not session.player:
        raise Refusal(offers.JOIN_FIRST)
    seat = duel.seat_of(session.account_id)
    if seat is None or (seat == OPPONENT and duel.state is State.WAITING):
        duel = await starting.accept(session, duel)
    await playing.play(ui, duel)


def for_today(tx: Transaction, account_id: int | None) -> Iterator[ForToday]:
    for duel in lists.unclosed(tx, account_id) if account_id else ():
        seat = duel.seat_of(account_id) or CHALLENGER
        other = duel.seats[1 - seat]
        text = f"{duel.game_title} duel with {other.name}"
        if duel.awaits(seat):
            yield ForToday(SOMEBODY_WAITS, text, "your turn", partial(take_up, duel=duel), True)
        elif seat == OPPONENT and duel.state is State.WAITING and tx.settings.duels.enabled:
            state = "invited" if duel.live else "challenged"
            if other.account_id not in ignored_by(tx, account_id):
                yield ForToday(SOMEBODY_WAITS, text, state, partial(take_up, duel=duel), True)
