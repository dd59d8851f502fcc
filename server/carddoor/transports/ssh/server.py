"""The SSH listener."""

import asyncio
from collections.abc import Callable
from functools import partial

import asyncssh

from carddoor.transports.flow_control import FlowControl
from carddoor.transports.host import Host
from carddoor.transports.ssh import algorithms
from carddoor.transports.ssh.channel import SessionChannel
from carddoor.transports.ssh.host_keys import load_host_keys
from carddoor.transports.ssh.short_way import ShortWayConnection
from carddoor.transports.ssh.signin import SignIn

MOST_TRIES = 20  # each key that an agent offers is one
MOST_CHANNELS = 3  # for one connection
WINDOW = 64 * 1024  # bytes in flight; a flood's goodbye is not answered until they are read


def listener(host: Host) -> Callable[[], asyncio.BaseProtocol]:
    """Returns a factory of SSH connections. Raises Refusal if a host key is unusable."""
    site, limits = host.services.site, host.services.limits
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: SignIn(host, partial(SessionChannel, host)),
        server_host_keys=asyncssh.load_keypairs(load_host_keys(site.places.data_dir)),
        server_version="CardDoor",
        login_timeout=limits.login_time,
        max_auth_tries=MOST_TRIES + 5,  # and a few passwords after all those keys
        max_sessions=MOST_CHANNELS,
        window=WINDOW,
        keepalive_interval=limits.keepalive_by_proxy
        if site.settings.ssh.proxies
        else limits.keepalive,
        keepalive_count_max=limits.keepalive_misses,
        # cryptlib clients cannot renew keys. They are still renewed after each gigabyte.
        rekey_seconds=0,
        encoding=None,
        line_editor=False,
        accept_env=["NO_COLOR", "COLORTERM"],
        agent_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        **algorithms.offered(site.settings.ssh.legacy_clients),
    )
    # Not `asyncssh.listen`: we must own the socket, to refuse it or to stop reading it.
    return partial(FlowControl, host, partial(ShortWayConnection, options))
