"""The listeners, and taking their ports."""

import errno
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from carddoor.config.limits import Limits
from carddoor.config.settings import Settings
from carddoor.errors import Refusal
from carddoor.transports import web
from carddoor.transports.host import Listener
from carddoor.transports.rlogin import call as rlogin
from carddoor.transports.ssh import server as ssh
from carddoor.transports.telnet import call as telnet

BACKLOG = 1024

# Each has a section of the settings by this name, with `host`, `port` and, but for SSH, `enabled`.
LISTENERS: dict[str, Listener] = {
    "ssh": ssh.listener,
    "rlogin": rlogin.listener,
    "telnet": telnet.listener,
    "web": web.listener,
}
METRICS = "metrics"  # has such a section and a socket too, but takes no callers

_ADVICE = {
    errno.EADDRINUSE: "the port is in use. Stop what has it, or choose another with {}",
    errno.EACCES: "ports below 1024 need privileges. Choose another with {}",
    errno.EADDRNOTAVAIL: "this machine has no such address",
}


@contextmanager
def listen_to_all(
    settings: Settings, host: str | None, port: int | None, with_web: bool = False
) -> Iterator[dict[str, socket.socket]]:
    """Opens a socket for each enabled listener. `host` and `port` override those of SSH."""
    with ExitStack() as stack:
        ssh_address = host or settings.ssh.host, settings.ssh.port if port is None else port
        sockets = {"ssh": stack.enter_context(listen(*ssh_address))}
        for name in {*LISTENERS, METRICS} - sockets.keys():
            if (section := getattr(settings, name)).enabled or (with_web and name == "web"):
                listening = listen(section.host, section.port, f"[{name}] port")
                sockets[name] = stack.enter_context(listening)
        yield sockets


def notice_dead_lines(listening: socket.socket, limits: Limits) -> None:
    """Have the kernel probe quiet callers, which costs us nothing. Accepted sockets inherit this.

    A line is given up when it has not answered for `dead_line`. Output that is sent just before
    that starts the wait again, so the longest is twice that.
    """
    gap = max(1, limits.dead_line // 6)
    quiet = max(1, limits.dead_line - 3 * gap)
    options = {
        "TCP_KEEPIDLE": quiet,
        "TCP_KEEPALIVE": quiet,  # which is its name on macOS
        "TCP_KEEPINTVL": gap,
        "TCP_KEEPCNT": 3,
        "TCP_USER_TIMEOUT": limits.dead_line * 1000,
    }
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in options.items():
        if hasattr(socket, name):
            listening.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def listen(host: str, port: int, set_by: str = "--port") -> socket.socket:
    """Opens a listening socket. `::` means IPv4 and IPv6, and a name prefers its IPv4 address."""
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listening = socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        reason = _ADVICE.get(getattr(error, "errno", 0), "").format(set_by) or str(error)
        raise Refusal(f"Cannot listen on {host} port {port}: {reason}.") from None
    # Accepted sockets inherit this. Without it output waits until the last is acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
