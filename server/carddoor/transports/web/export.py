"""A signed-in browser's way to save its player's export."""

from http import HTTPStatus

from aiohttp import web

from carddoor.app import exporting
from carddoor.errors import Refusal
from carddoor.terminal.connection import HangUp, in_pieces
from carddoor.transports.web import forms, pages
from carddoor.transports.web.visitor import Visitor

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Disposition": 'attachment; filename="cards.json"',
    "Content-Type": "application/json",
    "X-Content-Type-Options": "nosniff",
}


async def answer(visitor: Visitor) -> web.StreamResponse:
    """Shows a button, whose POST gets the file. No other site's page can send that."""
    try:
        player = await forms.signed_in(visitor)
    except Refusal as refusal:
        return pages.message(visitor, HTTPStatus.FORBIDDEN, "Export your data", str(refusal))
    if visitor.request.method != "POST":
        about = f"This is all that the board holds on {player.handle}, except for sealed cards."
        return pages.panel(visitor, "Export your data", about, pages.fill(visitor, "export"))
    visitor.socket.stop_the_clock()
    data = (await exporting.export(visitor.host.services, player.id)).encode()
    response = web.StreamResponse(headers=_HEADERS)
    response.content_length = len(data)
    response.force_close()
    await response.prepare(visitor.request)
    try:
        async for piece in in_pieces(data, visitor.socket.backlog):
            await response.write(piece)
    except HangUp:
        visitor.socket.cut_off("it stopped reading")
    return response
