"""Exits 0 if Card Door answers on this machine: `python healthcheck.py PORT`.

The kernel accepts a connection even for a server that has hung, so this waits for the greeting.
A server that has lost its database, or cannot save, says so first.
"""

import socket
import sys


def check(port: int) -> None:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=5) as connection:
            greeting = connection.recv(256)
    except OSError as error:
        sys.exit(f"No answer on port {port}: {error}")
    if greeting.startswith(b"Card Door is out of service"):
        sys.exit(greeting.splitlines()[0].decode())
    if not greeting.startswith(b"SSH-2.0-CardDoor"):
        sys.exit(f"Port {port} is not Card Door: {greeting!r}")


if __name__ == "__main__":
    check(int(sys.argv[1]))
