"""`carddoor serve`: start up, say how to connect, and run until told to stop."""

import asyncio
import logging
import resource
import socket
from contextlib import closing, suppress
from functools import partial

from carddoor.app.accounts import links
from carddoor.config.limits import Limits
from carddoor.config.places import Places
from carddoor.domain.presence import processes
from carddoor.domain.site import Site
from carddoor.runtime import supervisor, worker
from carddoor.runtime.cores import automatic_workers
from carddoor.runtime.listening import METRICS, listen_to_all
from carddoor.transports.ssh.host_keys import load_host_keys

log = logging.getLogger(__name__)


def serve(
    places: Places, host: str | None, port: int | None, workers: int | str | None, web: bool
) -> None:
    """Runs the server. Arguments that are None come from the settings. Raises Refusal."""
    worker.start_logging()
    _allow_many_sockets()
    with closing(Site.open(places, create=True)) as site:
        with site.reading() as tx:
            processes.check_timezone(tx)
        for warning in site.settings.warnings:
            log.warning("%s", warning)
        if site.database.is_new:
            log.warning("%s", site.news_of_making)
        settings = site.settings.ssh
        load_host_keys(places.data_dir)
        with listen_to_all(site.settings, host, port, web) as sockets:
            greeting = _greeting(site, sockets)

            def ready() -> None:
                print(greeting, flush=True)

            asked, limits = workers or settings.workers, Limits()
            count = asked if isinstance(asked, int) else automatic_workers(settings.max_nodes)
            if count == 1:
                worker.run(site, sockets, limits, lambda _: ready())
            else:
                metrics, state = sockets.pop(METRICS, None), worker.state_of(site)
                work = partial(worker.run_supervised, places, sockets, limits)
                asyncio.run(supervisor.supervise(work, state, count, limits, ready, metrics))
    log.info("Stopped")


def _greeting(site: Site, sockets: dict[str, socket.socket]) -> str:
    settings = site.settings.ssh
    host, port = sockets["ssh"].getsockname()[:2]
    public_port = settings.public_port or port
    option = "" if public_port == 22 else f"-p {public_port} "
    where = site.database if site.settings.database.url else site.places.data_dir
    others = "".join(
        "\n{} is on {} port {}".format(f"[{name}]", *listening.getsockname()[:2])
        for name, listening in sorted(sockets.items())
        if name != "ssh"
    )
    if "web" in sockets:
        web_host, web_port = sockets["web"].getsockname()[:2]
        address = site.settings.web.public_url or links.plain_address(_name(web_host), web_port)
        others = f"\nOr in a browser: {address}{others}"
    return (
        f"{site.settings.board_name} is open on {host} port {port},"
        f" with its data in {where}\n"
        f"Play with: ssh {option}{settings.public_host or _name(host)}{others}"
    )


def _name(host: str) -> str:
    return "localhost" if host in ("127.0.0.1", "0.0.0.0", "::", "::1") else host


def _allow_many_sockets() -> None:
    """Raises the limit on open files, whose usual 1,024 is too few for a full board."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
