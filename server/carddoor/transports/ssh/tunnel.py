"""A member board's tunnel: each `direct-tcpip` channel carries one RLogin call.

The channel ends here, whatever address it names. Nothing ever connects outward.
"""

from collections.abc import Callable

import asyncssh

from carddoor.domain.accounts.boards import Board
from carddoor.transports.flow_control import FlowControl
from carddoor.transports.host import Host
from carddoor.transports.rlogin.call import RLoginCall
from carddoor.transports.ssh.channel_writer import ChannelWriter


class TunnelChannel(asyncssh.SSHTCPSession[bytes]):
    def __init__(
        self, host: Host, flow_control: FlowControl, board: Board, ended: Callable[[], None]
    ) -> None:
        self._host, self._flow_control, self._board, self._ended = host, flow_control, board, ended
        self._call: RLoginCall | None = None

    def connection_made(self, chan: asyncssh.SSHTCPChannel[bytes]) -> None:
        # One caller who stops reading must not cost the others their tunnel.
        self._writer = ChannelWriter(chan, self._flow_control, on_stall=chan.abort)
        self._call = RLoginCall(self._host, self._flow_control, self._writer, self._board)
        self._call.connection_made()
        self._call.finished.add_done_callback(lambda _: self._ended())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._call:
            self._call.data_received(data)

    def eof_received(self) -> bool:
        return bool(self._call and self._call.eof_received())

    def pause_writing(self) -> None:
        self._writer.stop()

    def resume_writing(self) -> None:
        self._writer.go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._call:
            self._call.connection_lost(exc)
