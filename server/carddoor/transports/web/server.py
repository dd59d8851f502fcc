"""The web listener: what every request must pass, and which function answers each address."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import cast

from aiohttp import hdrs, web

from carddoor.errors import Refusal
from carddoor.terminal.bucket import Bucket
from carddoor.transports import http
from carddoor.transports.flow_control import BYTES_TO_ONE
from carddoor.transports.host import Host
from carddoor.transports.web import call, export, files, forms, pages, places
from carddoor.transports.web.sockets import FILE_WEIGHT, BrowserSocket
from carddoor.transports.web.visitor import Visitor

log = logging.getLogger(__name__)

LONGEST_FORM = 8 * 1024  # bytes
REFUSALS_A_SECOND = 20  # that are explained; the sockets of any more are just closed

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "CardDoor",
    "X-Content-Type-Options": "nosniff",
}
_WRONG_HOST = "This board does not go by that name. Its sysop may need to set [web] public_url."
_WRONG_ORIGIN = "That came from another site. If not, the sysop must set [web] public_url."


def listener(host: Host) -> Callable[[], asyncio.BaseProtocol]:
    server = http.server(partial(_handle, host), host.services.limits)
    return partial(BrowserSocket, host, server, Bucket(REFUSALS_A_SECOND, 5 * REFUSALS_A_SECOND))


async def _handle(host: Host, request: web.BaseRequest) -> web.StreamResponse:
    if request.transport is None or request.transport.is_closing():
        raise web.HTTPBadRequest
    socket = cast(BrowserSocket, request.transport.get_protocol())
    visitor = Visitor.of(request, host, socket)
    try:
        response = _objection(visitor) or await _route(visitor)
    except Refusal as refusal:  # the database is away
        response = pages.message(visitor, HTTPStatus.SERVICE_UNAVAILABLE, "Not now", str(refusal))
    except ConnectionError:
        raise web.HTTPBadRequest from None
    except Exception:
        log.exception("Fault in a request from %s", visitor.address)
        response = _plain(HTTPStatus.INTERNAL_SERVER_ERROR, "Sorry, something went wrong.")
    if isinstance(response, web.Response):
        response.headers.update(_HEADERS | dict(response.headers))
        response.force_close()
        socket.charge((response.content_length or 0) // BYTES_TO_ONE)
        if request.content.at_eof():  # or a page's many files would fill its address's share
            host.admission.left(socket.admitted)
    return response


def _objection(visitor: Visitor) -> web.Response | None:
    request, socket = visitor.request, visitor.socket
    weight = FILE_WEIGHT if request.path.startswith("/static/") else 1
    if not socket.readmit(visitor.address, weight):
        return _plain(*socket.why_refused(visitor.address))
    if not visitor.names_this_board:
        return _plain(HTTPStatus.MISDIRECTED_REQUEST, _WRONG_HOST)
    if (request.method == "POST" or hdrs.UPGRADE in request.headers) and (
        not visitor.comes_from_our_page
    ):
        return _plain(HTTPStatus.FORBIDDEN, _WRONG_ORIGIN)
    if request.body_exists and not 0 < (request.content_length or 0) <= LONGEST_FORM:
        words = f"A form must state its length, which is at most {LONGEST_FORM:,} bytes."
        return _plain(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words)
    return None


async def _route(visitor: Visitor) -> web.StreamResponse:
    request = visitor.request
    match "GET" if request.method == "HEAD" else request.method, request.path.split("/")[1:]:
        case "GET" | "POST", ["call"]:
            return await call.answer(visitor)
        case "GET", ["static", _, "app.webmanifest"]:
            return pages.manifest(visitor)
        case "GET", ["static", _, name] if name in files.CLIENT:
            return files.response(request, name)
        case "GET", ["scores"]:
            return await pages.scores(visitor)
        case "GET" | "POST", [name] if name in forms.FORMS:
            return await forms.answer(visitor, forms.FORMS[name])
        case "GET" | "POST", ["export"]:
            return await export.answer(visitor)
        case "GET" | "POST", ["link", token]:
            return await forms.follow_link(visitor, token)
        case "GET", _ if place := places.ADDRESS.fullmatch(request.path[1:]):
            return await places.answer(visitor, place)
        case "GET", _:
            words = "There is nothing at this address."
            return pages.message(visitor, HTTPStatus.NOT_FOUND, "No such page", words)
    return _plain(HTTPStatus.METHOD_NOT_ALLOWED, "This address can only be fetched.")


def _plain(status: HTTPStatus, words: str) -> web.Response:
    return web.Response(status=status, text=words)
