"""Which connections are let in at all, decided on accept and before any cryptography."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from carddoor.app.meter import UNMETERED, Meter
from carddoor.config.limits import Limits
from carddoor.domain.accounts import addresses
from carddoor.domain.accounts.bans import Banned
from carddoor.domain.accounts.boards import Board
from carddoor.domain.site import Site
from carddoor.terminal.bucket import Bucket
from carddoor.transports.host import Pass

log = logging.getLogger(__name__)

ARRIVAL_RATE, ARRIVAL_BURST = 1, 60  # new connections a second from one address
SHARED_RATE, SHARED_BURST = 32 * 1024, 256 * 1024  # bytes, for all of an address's connections
MOST_ADDRESSES = 10_000  # whose rates are remembered

_REASONS = {"banned": "banned", "too many connections": "too_many_connections"}


class _Rates(NamedTuple):
    arrivals: Bucket
    reading: Bucket  # outlasts a connection, so calling again does not clear a debt


class Admission:
    def __init__(self, site: Site, limits: Limits, meter: Meter = UNMETERED) -> None:
        self._site, self._limits, self._meter = site, limits, meter
        self._bans: list[Banned] = []
        self.connected: set[Pass] = set()
        self._signing_in: dict[Pass, None] = {}  # oldest first
        self._connections_from = Counter[str | None]()
        self._logins_from = Counter[str | None]()
        self._rates: dict[str, _Rates] = {}  # longest quiet first
        self._log_allowance = Bucket(rate=1, burst=20)

    def admit(
        self,
        address: str,
        cut_off: Callable[[str], None],
        weight: float = 1,
        is_proxy: bool = False,
    ) -> Pass | None:
        trusted = is_proxy or addresses.within(address, self._site.settings.ssh.trusted)
        source = None if trusted else addresses.source(address)
        if objection := self._objection(address, source, weight):
            self.note("Refused %s: %s", address, objection)
            self._meter.count("refusals", _REASONS.get(objection, "address_limit"))
            return None
        if len(self._signing_in) >= self._limits.signing_in:
            slowest = next(iter(self._signing_in))
            self.left(slowest)
            slowest.cut_off("too many are signing in")
        admitted = Pass(
            address, source, self._rates_of(source).reading if source else None, cut_off
        )
        self.connected.add(admitted)
        self._signing_in[admitted] = None
        self._connections_from[source] += 1
        self._logins_from[source] += 1
        return admitted

    def note(self, message: str, *args: object) -> None:
        if self._log_allowance.afford(1):
            log.info(message, *args)

    def _objection(self, address: str, source: str | None, weight: float) -> str | None:
        if self.is_banned(address):
            return "banned"
        settings, signed_in = self._site.settings.ssh, len(self.connected) - len(self._signing_in)
        if signed_in >= settings.max_nodes + self._limits.spare_connections:
            return "too many connections"
        if source is None:
            return None
        if self._connections_from[source] >= settings.connections_per_address:
            return "over [ssh] connections_per_address"
        if self._logins_from[source] >= settings.logins_per_address:
            return "over [ssh] logins_per_address"
        return None if self._rates_of(source).arrivals.afford(weight) else "connecting too often"

    def _rates_of(self, source: str) -> _Rates:
        rates = self._rates.pop(source, None)
        if rates is None:
            rates = _Rates(Bucket(ARRIVAL_RATE, ARRIVAL_BURST), Bucket(SHARED_RATE, SHARED_BURST))
        self._rates[source] = rates
        if len(self._rates) > MOST_ADDRESSES:
            del self._rates[next(iter(self._rates))]
        return rates

    def is_banned(self, address: str) -> bool:
        return self._is_banned(address, self._bans)

    def _is_banned(self, address: str, bans: Iterable[Banned]) -> bool:
        now = self._site.clock.now()
        return addresses.within(address, (ban.network for ban in bans if ban.in_force(now)))

    def enforce(self, bans: list[Banned]) -> None:
        # Every caller against every ban would stall a full board that has a long list.
        added, self._bans = set(bans).difference(self._bans), bans
        for admitted in [each for each in self.connected if self._is_banned(each.address, added)]:
            admitted.cut_off("banned")

    def signed_in(self, admitted: Pass) -> None:
        if admitted in self._signing_in:
            del self._signing_in[admitted]
            _count_down(self._logins_from, admitted.source)

    def admit_for_board(self, admitted: Pass, board: Board) -> Pass | None:
        source, most = f"board {board.id}", board.nodes + self._limits.spare_for_board
        if admitted not in self.connected or self._connections_from[source] >= most:
            return None
        self.left(admitted)
        self.connected.add(exchanged := Pass(admitted.address, source, None, admitted.cut_off))
        self._connections_from[source] += 1
        return exchanged

    def left(self, admitted: Pass) -> None:
        if admitted in self.connected:
            self.signed_in(admitted)
            self.connected.remove(admitted)
            _count_down(self._connections_from, admitted.source)


def _count_down(counts: Counter[str | None], source: str | None) -> None:
    counts[source] -= 1
    if not counts[source]:
        del counts[source]
