"""A ban keeps an address or a range from connecting."""

import re
from dataclasses import dataclass
from datetime import datetime
from ipaddress import IPv6Network, ip_network

from sqlalchemy import delete, select, update

from carddoor.domain import notices
from carddoor.domain.accounts import addresses
from carddoor.domain.accounts.addresses import Network
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import Ban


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
        # A zone, such as %eth0, is no part of the address.
        network = ip_network(re.sub("%[^/]*", "", text.strip()), strict=False)
    except ValueError:
        raise Refusal(
            f"{printable(text, 60)!r} is not an address or a range, such as 192.0.2.7,"
            " 192.0.2.0/24 or 2001:db8::/32."
        ) from None
    if isinstance(network, IPv6Network) and network.network_address.ipv4_mapped:
        return ip_network((addresses.parse(str(network.network_address)), network.prefixlen - 96))
    return network


def in_force(tx: Transaction) -> list[Banned]:
    rows = tx.rows(select(Ban).order_by(Ban.id))
    bans = (
        Banned(ip_network(row.network), row.reason, row.added_at, row.expires_at) for row in rows
    )
    return [ban for ban in bans if ban.in_force(tx.now)]


def add(tx: Transaction, network: Network, reason: str, expires_at: datetime | None) -> None:
    """Replaces any ban of the same range. Servers drop its callers at once."""
    terms = {"reason": printable(reason), "added_at": tx.now, "expires_at": expires_at}
    if not tx.run(update(Ban).where(Ban.network == str(network)), **terms):
        tx.insert(Ban, network=str(network), **terms)
    notices.post(tx, notices.Kind.BANS)


def remove(tx: Transaction, network: Network) -> None:
    if not tx.run(delete(Ban).where(Ban.network == str(network))):
        raise Refusal(f"{network} is not on the list of bans.")
    notices.post(tx, notices.Kind.BANS)
