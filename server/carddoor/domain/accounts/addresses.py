"""Reads and compares callers' network addresses."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network


def parse(address: str) -> IPv4Address | IPv6Address:
    """An IPv4 caller of an IPv6 socket is still an IPv4 caller."""
    parsed = ip_address(address.partition("%")[0])
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def source(address: str) -> str:
    """Returns what limits count by: an IPv4 address, or the /64 of one IPv6 subscriber."""
    parsed = parse(address)
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))


def within(address: str, networks: Iterable[Network]) -> bool:
    parsed = parse(address)
    return any(parsed in network for network in networks)
