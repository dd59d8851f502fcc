"""A session's output. Each write to a channel is a packet, now or when the client has room for it,
so writes that come thick and fast, or that must wait, are joined."""

import asyncio
from collections.abc import Callable
from typing import cast

from asyncssh.channel import SSHChannel

from carddoor.terminal.bucket import Bucket
from carddoor.transports.flow_control import BYTES_TO_ONE, FlowControl
from carddoor.transports.ssh.connection import BoundedConnection

WRITE_RATE, WRITE_BURST = 100, 20  # a second, that are sent at once
JOIN_FOR = 0.01  # seconds


class ChannelWriter:
    __slots__ = (
        "_channel",
        "_connection",
        "_flow_control",
        "_held",
        "_is_stopped",
        "_on_stall",
        "_timer",
        "_writes",
    )

    def __init__(
        self, channel: SSHChannel[bytes], flow_control: FlowControl, on_stall: Callable[[], None]
    ) -> None:
        """`on_stall` is called when the client has left too much output unread."""
        self._channel, self._flow_control, self._on_stall = channel, flow_control, on_stall
        self._connection = cast(BoundedConnection, channel.get_connection())
        self._writes = Bucket(WRITE_RATE, WRITE_BURST)
        self._held = bytearray()
        self._is_stopped = False
        self._timer: asyncio.TimerHandle | None = None
        channel.set_write_buffer_limits(0)  # so that `stop` comes with the first byte that waits

    def write(self, data: bytes) -> None:
        if not (self._held or self._is_stopped) and self._writes.afford(1):
            self.send(data)
        elif len(self._held) > self._flow_control.limits.unsent:
            self._on_stall()
        else:
            self._held += data
            if not (self._timer or self._is_stopped):
                self._timer = asyncio.get_running_loop().call_later(JOIN_FOR, self._time_is_up)

    def send(self, data: bytes, stream: int | None = None) -> None:
        """Sends at once, ahead of any output that is being held."""
        self._flow_control.charge(len(data) // BYTES_TO_ONE)
        self._connection.write(self._channel, data, stream)

    def backlog(self) -> int:
        waiting = len(self._held) + self._channel.get_write_buffer_size()
        return waiting + self._flow_control.backlog()

    def stop(self) -> None:
        """Holds further output, because the client's window is full."""
        self._is_stopped = True

    def go_on(self) -> None:
        self._is_stopped = False
        self.flush()

    def close(self) -> None:
        self.flush()
        self._channel.close()

    def _time_is_up(self) -> None:
        self._timer = None
        if not self._is_stopped:
            self.flush()

    def flush(self) -> None:
        if self._held:
            held, self._held = bytes(self._held), bytearray()
            self.send(held)
