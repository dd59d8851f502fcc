"""Taking the port."""

import errno
import socket

from carddoor.errors import Refusal

BACKLOG = 1024

_ADVICE = {
    errno.EADDRINUSE: "the port is in use. Stop what has it, or choose another with --port",
    errno.EACCES: "ports below 1024 need privileges. Choose another with --port",
    errno.EADDRNOTAVAIL: "this machine has no such address",
}


def listen(host: str, port: int) -> socket.socket:
    """`::` takes IPv4 callers too. A name gives its IPv4 address, if it has one."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        reason = _ADVICE.get(getattr(error, "errno", 0), str(error))
        raise Refusal(f"Cannot listen on {host} port {port}: {reason}.") from None
