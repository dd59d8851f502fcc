"""The PROXY protocol, versions 1 and 2: a balancer's first bytes, which say whose call this is."""

import struct
from typing import NamedTuple

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import is_ipv4, is_ipv6

from carddoor.domain.accounts import addresses

_TEXT, _BINARY = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
_LONGEST_TEXT, _LONGEST_BINARY = 107, 4096  # bytes


class ProxyHeader(NamedTuple):
    address: str | None  # None where there is no header, or the balancer calls for itself
    rest: bytes


def has_begun(start: bytes) -> bool:
    """Says whether these bytes can only be the start of a header, and not something typed."""
    return start.startswith((_TEXT, _BINARY))


def split(start: bytes) -> ProxyHeader | None:
    """Parses a header, or returns None until enough has come. Raises ValueError if it is bad."""
    if start.startswith(_TEXT):
        length = start.find(b"\n", 0, _LONGEST_TEXT) + 1 or len(start) + 1
        longest = _LONGEST_TEXT
    elif start.startswith(_BINARY):
        length, longest = 16 + int.from_bytes(start[14:16]), _LONGEST_BINARY
    else:
        return (
            None
            if _TEXT.startswith(start) or _BINARY.startswith(start)
            else ProxyHeader(None, start)
        )
    if length > longest:
        raise ValueError("too long")
    if length > len(start):
        return None
    try:
        told = ProxyProtocolDetect().unpack(start[:length])
    except (ValueError, struct.error, ProxyProtocolIncompleteError) as error:
        raise ValueError("garbled") from error
    address = str(addresses.parse(str(told.source[0]))) if is_ipv4(told) or is_ipv6(told) else None
    return ProxyHeader(address, start[length:])
