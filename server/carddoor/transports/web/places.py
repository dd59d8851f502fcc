"""The addresses that lead to a call.

Fetching one only describes the place, because every chat that shows a link fetches it first. The
page's script makes the call.
"""

import re
from http import HTTPStatus

from aiohttp import web

from carddoor.app import landings
from carddoor.domain.play import codes
from carddoor.errors import Refusal
from carddoor.transports.web import pages
from carddoor.transports.web.visitor import Visitor

# A link that ends a sentence is often pasted with the full stop.
ADDRESS = re.compile(
    r"(?P<text>text(?:/|\Z))?(?:(?P<kind>[a-z]{1,10})/(?P<name>[\w-]{1,40})[/.,!)]?)?", re.ASCII
)


async def answer(visitor: Visitor, address: re.Match[str]) -> web.Response:
    kind, name = address["kind"], address["name"]
    try:
        place = await visitor.host.services.db.read(landings.find, kind, name, visitor.address)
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
