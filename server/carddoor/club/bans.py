"""Addresses and ranges that may not connect."""

import re
from dataclasses import dataclass
from datetime import datetime
from ipaddress import IPv6Network, ip_network

from sqlmodel import col, select

from carddoor.club import addresses, notices
from carddoor.club.addresses import Network
from carddoor.club.books import Books
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.tables import Ban


@dataclass(frozen=True)
class Banned:
    network: Network
    reason: str
    added_at: datetime
    expires_at: datetime | None

    def in_force(self, now: datetime) -> bool:
        return self.expires_at is None or now < self.expires_at


def parse_network(text: str) -> Network:
    try:
        network = ip_network(
            re.sub("%[^/]*", "", text.strip()), strict=False
        )  # %eth0 is no part of it
    except ValueError:
        raise Refusal(
            f"{printable(text, 60)!r} is not an address or a range, such as 192.0.2.7,"
            " 192.0.2.0/24 or 2001:db8::/32."
        ) from None
    if isinstance(network, IPv6Network) and network.network_address.ipv4_mapped:
        return ip_network((addresses.parse(str(network.network_address)), network.prefixlen - 96))
    return network


def in_force(books: Books) -> list[Banned]:
    rows = books.session.exec(select(Ban).order_by(col(Ban.id)))
    bans = (
        Banned(ip_network(row.network), row.reason, row.added_at, row.expires_at) for row in rows
    )
    return [ban for ban in bans if ban.in_force(books.now)]


def _row(books: Books, network: Network) -> Ban | None:
    return books.session.exec(select(Ban).where(Ban.network == str(network))).first()


def add(books: Books, network: Network, reason: str, expires_at: datetime | None) -> None:
    """Replaces any ban of the same range. Servers drop its callers at once."""
    ban = _row(books, network) or Ban(network=str(network), added_at=books.now)
    ban.reason, ban.added_at, ban.expires_at = printable(reason), books.now, expires_at
    books.add(ban)
    notices.post(books, notices.Kind.BANS)


def remove(books: Books, network: Network) -> None:
    if not (ban := _row(books, network)):
        raise Refusal(f"{network} is not on the list of bans.")
    books.session.delete(ban)
    notices.post(books, notices.Kind.BANS)
