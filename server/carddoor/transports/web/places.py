"""The addresses that lead to a call. Each stands for a command, as typed after `ssh HOST`.

Fetching one only describes the place, because every chat that shows a link fetches it first. The
page's script makes the call.
"""

import re
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import web

from carddoor.domain.play import codes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.sdk import words
from carddoor.transports.web import pages
from carddoor.transports.web.visitor import Visitor

# A link that ends a sentence is often pasted with the full stop.
ADDRESS = re.compile(
    r"(?P<text>text(?:/|\Z))?(?:(?P<kind>play|d)/(?P<name>[\w-]{1,40})[/.,!)]?)?", re.ASCII
)


class Place(NamedTuple):
    command: str
    title: str
    description: str


async def answer(visitor: Visitor, address: re.Match[str]) -> web.Response:
    kind, name = address["kind"], address["name"]
    try:
        place = await visitor.host.services.db.read(_find, kind, name)
    except codes.Sealed as refusal:
        return pages.message(visitor, HTTPStatus.OK, "Today's deal", str(refusal))
    except Refusal as refusal:
        return pages.message(visitor, HTTPStatus.NOT_FOUND, "Not on this board", str(refusal))
    path = f"{kind}/{name}" if kind else ""
    body = pages.fill(
        visitor,
        "text" if address["text"] else "full",
        **place._asdict(),
        place=path,
        in_text=f"text/{path}".rstrip("/"),
    )
    return pages.page(visitor, place.title, place.description, body)


def _find(tx: Transaction, kind: str | None, name: str) -> Place:
    board = tx.settings.board_name
    if kind == "play":
        game = tx.settings.offered(name.lower())
        return Place(game.key, f"Play {game.title}", f"A table at {board}, with no sign-up.")
    if kind == "d":
        found = codes.find(tx, name)
        game, rival = tx.settings.offered(found.game), found.rival
        title = f"A deal of {game.title}"
        if rival:
            title = f"Can you beat {rival.name}'s {rival.score:,} at {game.title}?"
        about = f"Play the very same cards at {board}, with no sign-up."
        return Place(f"practice {game.key} {name}", title, about)
    titles = [game.title for game in tx.settings.games] or ["cards"]
    return Place("", board, f"Play {words.series(titles)}, with no sign-up.")
