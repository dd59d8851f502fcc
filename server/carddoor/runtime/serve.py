"""`carddoor serve`: start up, say how to connect, and run until told to stop."""

import logging
import resource
import socket
from contextlib import closing, suppress

from carddoor.config.places import Places
from carddoor.domain.site import Site
from carddoor.runtime import supervisor, worker
from carddoor.runtime.listening import listen
from carddoor.transports.ssh.host_keys import load_host_keys

log = logging.getLogger(__name__)


def serve(places: Places, host: str | None, port: int | None, workers: int | None) -> None:
    """Raises Refusal. The arguments that are None come from the settings."""
    worker.start_logging()
    _allow_many_sockets()
    with closing(Site.open(places, create=True)) as site:
        settings = site.settings.ssh
        load_host_keys(places.data_dir)
        with listen(host or settings.host, settings.port if port is None else port) as listener:
            greeting = _greeting(site, listener)

            def ready() -> None:
                print(greeting, flush=True)

            count = workers or settings.workers
            if count == 1:
                worker.run(site, listener, ready)
            else:
                supervisor.run(site, listener, count, ready)
    log.info("Stopped")


def _greeting(site: Site, listener: socket.socket) -> str:
    settings = site.settings.ssh
    host, port = listener.getsockname()[:2]
    name = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::", "::1") else host
    public_port = settings.public_port or port
    option = "" if public_port == 22 else f"-p {public_port} "
    return (
        f"{site.settings.board_name} is open on {host} port {port},"
        f" with its data in {site.places.data_dir}\n"
        f"Play with: ssh {option}{settings.public_host or name}"
    )


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 files is fewer than a full board needs."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
