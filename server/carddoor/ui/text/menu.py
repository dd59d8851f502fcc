"""The main menu, read out."""

from collections.abc import Sequence

from carddoor.app import remarks
from carddoor.app.requests import Choice
from carddoor.sdk import AnySpec, words
from carddoor.ui.text.dialogue import Dialogue, listed, spoken

_GOODBYE = ("q", "x", "quit")
_ALIASES = {"v": "s", "?": "h", "help": "h"}
_FOR_PLAYERS = ("D", "M", "G")  # a guest is spared hearing of them


class SpokenMenu:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._session = dialogue, dialogue.session
        self._read_to: str | None = None  # it is read again to a guest who joins

    async def choose(self, choices: Sequence[Choice]) -> Choice | None:
        dialogue, by_key = self._dialogue, {choice.key.lower(): choice for choice in choices}
        in_full = self._read_to != self._session.name
        while True:
            if in_full:
                self._read_out(choices)
            else:
                dialogue.say("Main menu. Enter lists it, Q says goodbye.")
            if (key := await dialogue.command("Menu")) in _GOODBYE:
                return None
            if choice := by_key.get(_ALIASES.get(key, key)):
                return choice
            if in_full := not key:
                with dialogue.refusals():
                    await self._session.refresh_overviews()
            else:
                dialogue.say("That is not on the menu.")

    def _read_out(self, choices: Sequence[Choice]) -> None:
        say, session = self._dialogue.say, self._session
        self._read_to = session.name
        until = f" This call ends at {session.time_out:%H:%M}." if session.time_out else ""
        say(f"Main menu. It is {session.now:%H:%M} on {words.day(session.today)}.{until}")
        for choice in choices:
            if game := choice.game:
                say(f"{choice.key}: {game.title}. {self._status(game)}")
        others = {
            choice.key: spoken(choice)
            for choice in choices
            if not choice.game and (session.player or choice.key not in _FOR_PLAYERS)
        }
        say(*listed(others | {"q": "goodbye"}), remarks.offer_of_lessons(session))

    def _status(self, game: AnySpec) -> str:
        session = self._session
        overview = session.overviews[game.key]
        own, leader = overview.progress, overview.leader
        verb = "leads" if overview.leaders.in_all == 1 else "lead"
        leads = f"{remarks.leaders(overview)} {verb} with {leader.points:,}." if leader else None
        if not own:
            return words.sentences("Practice, as a guest.", leads)
        left = f"{remarks.games_left(game, own.allowance, session.today)}."
        place = f"You are rank {own.rank or 0:,} with {words.points(own.season_points)}."
        return words.sentences(
            *(f"{words.unabridged(each)}." for each in remarks.kept(session, game)),
            left if own.allowance.left else words.unabridged(remarks.out_of_games(session, game)),
            place if own.rank else None,
            leads if own.rank != 1 or overview.leaders.in_all > 1 else None,
        )
