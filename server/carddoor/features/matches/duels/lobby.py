"""The lobby: what is waiting, who is looking for a game, and every way to start one."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from carddoor.app.flows import dealing, scores
from carddoor.app.flows.menus import browse, carry_out, giving
from carddoor.app.port import UI
from carddoor.app.remarks import short_date
from carddoor.app.requests import Choice, Menu, Question
from carddoor.app.session import Session
from carddoor.domain.play.seating import Holder
from carddoor.domain.presence import roster
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.duels import lists, offers, playing, ratings, remarks, starting
from carddoor.features.matches.duels.duel import CHALLENGER, OPPONENT, Duel
from carddoor.features.matches.events import LobbyChanged
from carddoor.features.matches.following import cut_short
from carddoor.features.matches.match import State

_MOST_SHOWN = 4  # the rest are under O and M
_ABOUT = "Two sides play the same three deals. It costs none of your games."


class _Contents(NamedTuple):
    own: list[Duel]  # to play, or to answer
    open: list[Duel]  # to anyone


def _contents(tx: Transaction, holder: Holder) -> _Contents:
    account_id = holder.account_id
    offered = lists.on_offer(tx, account_id) if account_id else []
    own = [duel for duel in offered if duel.seats[OPPONENT].account_id]
    to_anyone = [duel for duel in offered if not duel.seats[OPPONENT].account_id]
    own += lists.to_play(tx, account_id, holder.call_id)
    return _Contents(*(sorted(each, key=lambda duel: not duel.live) for each in (own, to_anyone)))


async def is_offered(session: Session) -> bool:
    """Says whether the menu has duels. Whoever has one to finish does, whatever is turned off."""
    with suppress(Refusal):
        return bool(starting.games(session) or await starting.under_way(session))
    return False


async def enter(ui: UI) -> None:
    session = ui.session
    with session.doing("In the duel lobby"):
        if starting.games(session):
            await _Lobby(ui).run()
        elif under_way := await starting.under_way(session):
            choices = [_playing_on(ui, duel, str(key)) for key, duel in enumerate(under_way[:9], 1)]
            intro = "No new duel can be started just now, but yours can be finished."
            await browse(ui, Menu("Duels", "Duels", choices, intro=[intro]))
        elif session.settings.duels.enabled:
            raise Refusal("Every game that has duels is turned off on this board.")
        else:
            raise Refusal("Duels are turned off on this board.")


def _playing_on(ui: UI, duel: Duel, key: str) -> Choice:
    async def play() -> bool:
        await playing.play(ui, duel)
        return True

    side = duel.seat_of(ui.session.account_id, ui.session.call_id) or CHALLENGER
    detail = f"{duel.game_title}, live" if duel.live else duel.game_title
    return Choice(key, f"Play on against {duel.seats[1 - side].name}", play, detail)


class _Lobby:
    def __init__(self, ui: UI) -> None:
        self._ui, self._session = ui, ui.session
        self._games = starting.games(ui.session)
        keys = [game.key for game in self._games]
        last = ui.session.last_game.key
        self._game = self._games[keys.index(last) if last in keys else 0]
        self._keys: dict[int, int] = {}  # by duel id, so that none changes under a finger
        self._issued = 0

    async def run(self) -> None:
        ui, session, last = self._ui, self._session, None
        while True:
            contents, choice = await session.db.read(_contents, session.holder), None
            menu = await self._menu(contents)
            async with cut_short(session, self._changed(contents)):
                if not (choice := await ui.choose(menu, last)):
                    return
            # Text mode says only what is new, unless the caller has been somewhere else.
            last = menu.choices[0] if not choice or choice.key in "GR" else None
            if choice:
                await carry_out(ui, choice)

    async def _changed(self, shown: _Contents) -> None:
        """Text mode is interrupted only for what is the caller's own."""

        def gist(contents: _Contents) -> list[int]:
            return [duel.id for duel in contents.own + ([] if self._ui.is_text else contents.open)]

        session, poll = self._session, self._session.services.limits.audience_poll
        with session.services.bus.following(LobbyChanged, lambda: poll) as changes:
            async for _ in changes:
                with suppress(Refusal):
                    if gist(await session.db.read(_contents, session.holder)) != gist(shown):
                        return

    async def _menu(self, contents: _Contents) -> Menu:
        ui, session, game = self._ui, self._session, self._game
        listed = [*contents.own, *contents.open]
        choices = [self._entry(duel, self._key(duel, listed)) for duel in listed[:_MOST_SHOWN]]
        new_duel = partial(Choice, game=game, check=offers.check_enabled)
        if session.player:
            anyone = partial(self._start, partial(starting.seek, session, game, True))
            choices += [
                new_duel("A", "Play anyone, live", anyone),
                new_duel("I", "Invite a player who is on", self._invite),
                new_duel("C", "Challenge by correspondence", self._challenge, "they play later"),
            ]
        if game.house:
            choices.append(new_duel("H", "Play the house", self._house, "a program"))
        if len(self._games) > 1:
            said = f"Change the game, now {game.title}"
            choices.append(Choice("G", "Game", self._next_game, game.title, said))
        if len(listed) > _MOST_SHOWN:
            everything = partial(self._pick, "On offer", [self._entry(duel) for duel in listed])
            choices.append(Choice("O", "All that is on offer", everything, str(len(listed))))
        ladder = partial(scores.browse, ui, game, "ratings", then=partial(dealing.retry, ui))
        choices += [Choice("W", "Watch a duel", self._watch), Choice("L", "Ratings", ladder)]
        intro = f"{_ABOUT} {offers.JOIN_FIRST}"
        if session.player:
            now = "welcome" if session.preferences.invitations else "refused"
            choices.append(Choice("M", "My duels", self._own))
            said = f"Invitations, now {now}"
            choices.append(Choice("R", "Invitations", self._toggle_invitations, now, said))
            own = await session.db.read(ratings.of_player, session.player.id, game.key)
            intro = remarks.rating(game.title, own) if own else _ABOUT
        return Menu("Duels", "Duels", choices, f"{game.title} duels", [intro], repeats=True)

    def _key(self, duel: Duel, listed: Sequence[Duel]) -> str:
        """A number that falls free is the last to be given out again."""
        taken = {self._keys.get(each.id) for each in listed[:_MOST_SHOWN] if each is not duel}
        while self._keys.get(duel.id) in {None, *taken}:
            self._issued = self._keys[duel.id] = self._issued % 9 + 1
        return str(self._keys[duel.id])

    def _entry(self, duel: Duel, key: str = "") -> Choice:
        ui, session = self._ui, self._session
        side, name = duel.seat_of(session.account_id, session.call_id), duel.seats[CHALLENGER].name
        detail = f"{duel.game_title}, live" if duel.live else duel.game_title
        if side is not None and duel.awaits(side):
            return _playing_on(ui, duel, key)
        if side is not None:
            label = f"{name} {'invites' if duel.live else 'challenges'} you"
            return Choice(key, label, partial(self._answer, duel), detail)
        label = f"{name} {'is looking for a game' if duel.live else 'challenges anyone'}"
        return Choice(
            key, label, partial(self._start, partial(starting.accept, session, duel)), detail
        )

    async def _start(self, begin: Callable[[], Awaitable[Duel]] | None) -> bool:
        await playing.play(self._ui, await begin() if begin else None)
        return True

    async def _answer(self, duel: Duel) -> bool:
        session = self._session

        async def decline() -> bool:
            await session.db.write(offers.decline, session.account_id or 0, duel.id)
            self._ui.say("Declined.")
            return True

        choices = [
            Choice(
                "Y", "Accept", giving(partial(self._start, partial(starting.accept, session, duel)))
            ),
            Choice("N", "Decline", giving(decline)),
            Choice("R", "Refuse this and all others", giving(self._toggle_invitations)),
        ]
        intro = [duel.headline(OPPONENT), f"{remarks.terms(duel)}."]
        if answer := await browse(self._ui, Menu("Answer", "Duels", choices, intro=intro)):
            await answer()
        return True

    async def _invite(self) -> None:
        session = self._session
        on = {each.account_id: each for each in await session.db.read(roster.who)}
        choices = [
            Choice("", each.user, partial(self._start, partial(seek, each.account_id)), each.doing)
            for seek in [partial(starting.seek, session, self._game, True)]
            for each in on.values()
            if each.account_id not in (None, session.account_id)
        ]
        await self._pick("Invite", choices, "No other player is on. Try the house, or a challenge.")

    async def _challenge(self) -> None:
        ui, session = self._ui, self._session

        async def check(typed: str) -> int | None:
            return await starting.account_named(session, typed) if typed.strip() else None

        intro = "You play now, and they play when they next call. Enter alone challenges anyone."
        typed = await ui.ask(Question("Player", "Challenge", [intro], check, longest=80))
        if typed is not None:
            await self._start(
                partial(starting.seek, session, self._game, False, await check(typed))
            )

    async def _house(self) -> None:
        await self._start(await starting.house_level(self._ui, self._game))

    async def _next_game(self) -> None:
        self._game = self._games[(self._games.index(self._game) + 1) % len(self._games)]

    async def _toggle_invitations(self) -> None:
        session = self._session
        await session.prefer(invitations=not session.preferences.invitations)
        if session.player and not session.preferences.invitations:
            await session.db.write(offers.refuse_all, session.player.id)

    async def _watch(self) -> None:
        ui = self._ui
        choices = [
            Choice(
                "",
                remarks.pairing(duel),
                partial(playing.watch, ui, duel),
                duel.game_title,
            )
            for duel in await ui.session.db.read(lists.to_watch)
        ]
        await self._pick("Watch", choices, "There is no live duel to watch just now.")

    async def _own(self) -> None:
        session = self._session

        def entry(duel: Duel) -> Choice:
            side = duel.seat_of(session.account_id) or CHALLENGER
            day = short_date(duel.made_at.astimezone(session.settings.zone).date())
            is_offer = duel.state is State.WAITING and side == OPPONENT
            act = partial(self._answer, duel) if is_offer else partial(self._start, giving(duel))
            return Choice("", duel.headline(side).removesuffix("."), act, day)

        found = await session.db.read(lists.latest, session.account_id or 0)
        await self._pick("My duels", [*map(entry, found)], "You have had no duel yet.")

    async def _pick(self, caption: str, choices: Sequence[Choice], if_none: str = "") -> None:
        if not choices:
            raise Refusal(if_none)
        await browse(self._ui, Menu(caption, "Duels", choices, caption, numbered=True))
