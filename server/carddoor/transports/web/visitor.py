"""Who has sent a request and by what way, as far as its headers can be believed."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from aiohttp import HttpVersion11, hdrs, web

from carddoor.config.settings import Settings
from carddoor.domain.accounts import addresses
from carddoor.transports.host import Host
from carddoor.transports.web.sockets import BrowserSocket

COOKIE = "carddoor"
# All who come through a proxy without being believably named share this address and its limits.
UNKNOWN = "0.0.0.0"

_HOST = re.compile(r"([a-z\d_.-]+|\[[a-f\d:.]+\])(:\d{1,5})?", re.ASCII)
_SIGNS_OF_A_PROXY = (hdrs.X_FORWARDED_FOR, hdrs.X_FORWARDED_PROTO, hdrs.FORWARDED, "X-Real-IP")


@dataclass(frozen=True, slots=True)
class Visitor:
    request: web.BaseRequest
    host: Host
    socket: BrowserSocket
    address: str
    is_https: bool
    is_on_this_machine: bool

    @classmethod
    def of(cls, request: web.BaseRequest, host: Host, socket: BrowserSocket) -> Self:
        headers, peer = request.headers, socket.admitted.address
        settings = host.services.site.settings
        is_forwarded = any(name in headers for name in _SIGNS_OF_A_PROXY)
        is_forwarded |= request.version < HttpVersion11  # as nginx speaks, and no browser
        is_loopback = addresses.parse(peer).is_loopback
        if is_loopback and not is_forwarded and _is_loopback(_name_in(request)):
            return cls(request, host, socket, peer, False, True)
        if socket.is_proxied:
            is_https = headers.get(hdrs.X_FORWARDED_PROTO, "").lower() == "https"
            return cls(request, host, socket, _forwarded_for(request, settings), is_https, False)
        if is_loopback or (is_forwarded and addresses.within(peer, settings.ssh.trusted)):
            host.admission.note("%s seems to be a proxy, but is not in [ssh] proxies", peer)
            peer = UNKNOWN
        return cls(request, host, socket, peer, False, False)

    @property
    def settings(self) -> Settings:
        return self.host.services.site.settings

    @property
    def may_send_passwords(self) -> bool:
        return self.is_https or self.is_on_this_machine

    @property
    def token(self) -> str:
        return self.request.cookies.get(COOKIE, "")

    @property
    def origin(self) -> str:
        return f"{'https' if self.is_https else 'http'}://{self.request.host}".lower()

    @property
    def root(self) -> str:
        """The way from this page back to the front page. The board may live under any path."""
        return "../" * (self.request.rel_url.raw_path.count("/") - 1) or "./"

    @property
    def names_this_board(self) -> bool:
        """Anybody can point a name of theirs at this machine, but nobody can do so to a number."""
        name, settings = _name_in(self.request), self.settings
        own = (
            urlsplit(settings.web.public_url).hostname,
            settings.ssh.public_host,
            settings.web.host,
        )
        is_named = name in (each.lower() for each in own if each)
        return is_named or _is_loopback(name) or _number(name) is not None

    @property
    def comes_from_our_page(self) -> bool:
        scheme, name, *_ = urlsplit(self.settings.web.public_url)
        own = (self.origin, f"{scheme}://{name}") if name else (self.origin,)
        return self.request.headers.get(hdrs.ORIGIN, "").lower() in own


def _name_in(request: web.BaseRequest) -> str:
    """Returns the Host header without its port, or nothing if it is not a plain name and port."""
    found = _HOST.fullmatch(request.headers.get(hdrs.HOST, "").lower())
    return found[1].strip("[]") if found else ""


def _number(text: str) -> str | None:
    try:
        return str(addresses.parse(text.strip()))
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    number = _number(name)
    return ip_address(number).is_loopback if number else name == "localhost"


def _forwarded_for(request: web.BaseRequest, settings: Settings) -> str:
    """Each proxy adds its peer at the end. Before the last stranger, the caller wrote it all."""
    hops = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
    for hop in map(_number, reversed(hops)):
        if hop is None or not addresses.within(hop, settings.ssh.proxies):
            return UNKNOWN if hop is None or _is_loopback(hop) else hop
    return UNKNOWN
