"""cryptlib clients, such as SyncTERM up to 1.9, hang up on a global request and cannot rekey.

An asyncssh client stands in for them, and notes what it is sent.
"""

import time
from types import SimpleNamespace

import asyncssh
from asyncssh.channel import SSHChannel

from tests.support import bad_callers
from tests.support.players import draw, seated, who
from tests.support.terminals import eventually


async def test_they_are_probed_on_their_channel_and_a_hung_one_is_still_freed(start, monkeypatch):
    probes = []
    monkeypatch.setattr(
        asyncssh.SSHClientConnection,
        "_process_keepalive_at_openssh_dot_com_global_request",
        lambda connection, packet: connection.abort(),
    )
    monkeypatch.setattr(
        SSHChannel,
        "_process_keepalive_at_openssh_dot_com_request",
        lambda channel, packet: bool(probes.append(channel)),
    )
    server = await start(keepalive=0.3, keepalive_misses=3)  # a busy machine may be that slow
    quiet = await seated(server, "ann")
    await eventually(lambda: len(probes) > 4)
    await draw(quiet)
    bad_callers.stop_reading(quiet)
    await eventually(lambda: who(server) == [])
    await server.saved(["d"])


async def test_a_long_call_is_not_asked_to_renew_its_keys(server, monkeypatch):
    caller = await seated(server)
    caller.connection._rekey_seconds = 0
    caller.connection._send_kexinit = caller.connection.abort
    a_day_later = SimpleNamespace(monotonic=lambda: time.monotonic() + 86_400, time=time.time)
    monkeypatch.setattr(asyncssh.connection, "time", a_day_later)
    await draw(caller)
    await draw(caller)
