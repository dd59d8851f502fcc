"""Reads the front page out."""

from collections.abc import Iterator

from carddoor.app import remarks
from carddoor.app.flows.menus import giving
from carddoor.app.front_page import Company, FrontPage
from carddoor.app.requests import Choice
from carddoor.domain.scores.standings import Leaders
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec, words
from carddoor.ui.text.dialogue import Dialogue, listed, spoken

_GOODBYE = ("q", "x", "quit")
_ALIASES = {"v": "s", "?": "h", "help": "h"}
_NEXT = ("+", "tab", "next")
_FOR_PLAYERS = ("D", "M", "G")  # A guest is spared hearing of them.
_AT_FIRST = ("J", "L", "H")
_REMINDER = "Main menu. Enter lists it, Q says goodbye."
_MOST_TOLD = 3  # Of the people under one heading, no more than this are read out.


class SpokenMenu:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._session = dialogue, dialogue.session
        self._read_to: str | None = None  # It is read again to a guest who joins.
        self._in_full = False  # A newcomer hears only part of it, until they ask.

    async def choose(self, page: FrontPage) -> Choice | None:
        dialogue, session = self._dialogue, self._session
        by_key = {key.lower(): choice for key, choice in page.by_key().items()}
        if self._read_to != session.name:
            self._read_out(page, briefly=bool(page.first_hand))
        else:
            dialogue.say(words.sentences(_REMINDER, _onward(page)))
        while (key := await dialogue.command("Menu")) not in _GOODBYE:
            if choice := page.next if key in _NEXT else by_key.get(_ALIASES.get(key, key)):
                return choice
            if not key:  # The flow reads the page afresh, and it is then read out in full.
                self._read_to, self._in_full = None, True
                return Choice("", "", giving(None))
            dialogue.say("All is done for today." if key in _NEXT else "That is not on the menu.")
            dialogue.say(_REMINDER)
        return None

    def _read_out(self, page: FrontPage, briefly: bool) -> None:
        say, session = self._dialogue.say, self._session
        self._read_to, briefly = session.name, briefly and not self._in_full
        until = f" This call ends at {session.time_out:%H:%M}." if session.time_out else ""
        say(f"Main menu. It is {session.now:%H:%M} on {words.day(session.today)}.{until}")
        say(*page.headlines(), *_company(page.company()))
        for choice, *_ in page.games:
            status = self._status(page, game) if (game := choice.game) else ""
            status = status or (choice.detail and f"{choice.detail[0].upper()}{choice.detail[1:]}.")
            say(f"{choice.key}: {choice.label}. {status}".rstrip())
        unsaid = {*(it.choice.key for it in page.games), *(() if session.player else _FOR_PLAYERS)}
        others = {
            choice.key: spoken(choice)
            for choice in page.commands
            if (choice.key in _AT_FIRST if briefly else choice.key not in unsaid)
        }
        say(*listed(others | {"q": "goodbye"}), "Enter alone lists the rest." * briefly)
        for heading, is_undone in (("To do today", True), ("Also today", False)):
            if lines := [spoken(it.choice) for it in page.today if it.is_undone == is_undone]:
                say(words.unabridged(f"{heading} - {'; '.join(lines)}."))
        say(_onward(page))

    def _status(self, page: FrontPage, game: AnySpec) -> str:
        session = self._session
        overview = session.overviews[game.key]
        own, level = overview.progress, page.common.leaders.get(game.key, Leaders())
        names = f"{remarks.leaders(level)} {'leads' if level.in_all == 1 else 'lead'}"
        leads = f"{names} with {level.first[0].points:,}." if level.first else None
        if not own:
            return words.sentences("Practice, as a guest.", leads)
        left = f"{remarks.games_left(game, own.allowance, session.today)}."
        place = f"You are rank {own.rank or 0:,} with {words.points(own.season_points)}."
        return words.sentences(
            *(f"{words.unabridged(each)}." for each in remarks.kept(session, game).values()),
            left if own.allowance.left else words.unabridged(remarks.out_of_games(session, game)),
            place if own.rank else None,
            leads if own.rank != 1 or level.in_all > 1 else None,
        )


def _onward(page: FrontPage) -> str:
    if not (choice := page.next):
        return ""
    if choice is page.first_hand:
        return f"Type + to {choice.label[0].lower()}{choice.label[1:]}."
    return f"Type + for the next thing to do, which is {choice.label}."


def _company(company: Company) -> Iterator[str]:
    seen = {heading: lines[:_MOST_TOLD] for heading, lines in company.sightings.items()}
    if on := seen.get("On now"):
        names = "; ".join(f"{each.who} ({each.text})" for each in on)
        yield f"You have {plural(company.others_on, 'other caller')} for company - {names}."
    else:
        yield from (f"{each.who} {each.text}." for each in seen.get("Last here", ()))
    yield from (f"On the wall, {it.who} said: {it.text}" for it in seen.get("Wall", [])[::-1])
    today = (each for each in company.sightings.get("Leading", ()) if " today, " in each.text)
    yield from (f"{each.who} {each.text}." for each in today)
