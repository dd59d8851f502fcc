"""One Telnet call: the terminal is asked about itself, and then the caller who they are."""

import asyncio
from collections.abc import Callable
from functools import partial

from carddoor.app.accounts.joining import WRONG_PASSWORD
from carddoor.app.caller import Caller
from carddoor.domain.accounts import accounts, handles
from carddoor.domain.presence.nodes import Origin
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.terminal.console import Console
from carddoor.terminal.profile import Profile
from carddoor.transports.flow_control import FlowControl
from carddoor.transports.host import Host
from carddoor.transports.plain_call import PlainCall, SocketWire
from carddoor.transports.telnet.options import Options

MOST_TRIES = 5
# Short lines, for a screen of forty columns.
WARNING = ("Telnet is not private: a password", "travels in the clear. Use SSH if you can.")
HOW = ("Type your handle, or NEW to join.", "Enter alone plays as a guest.")


def listener(host: Host) -> Callable[[], asyncio.BaseProtocol]:
    return partial(FlowControl, host, partial(TelnetCall, host))


class TelnetCall(PlainCall):
    def __init__(self, host: Host, flow_control: FlowControl) -> None:
        super().__init__(host, flow_control, SocketWire(flow_control))
        self._options = Options(self.wire.write, self.resize)
        self._options.ask()

    def decode(self, data: bytes) -> bytes:
        return self._options.feed(data)

    async def greet(self) -> Caller:
        await self.until(lambda: not self._options.awaited, self.limits.terminal_answer)
        with Console(self.open_terminal(Profile.of_term(self._options.term))) as console:
            console.say(self.services.site.settings.board_name, "", *WARNING, "", *HOW)
            for _ in range(MOST_TRIES):
                try:
                    caller = await self._sign_in(console)
                except Refusal as refusal:
                    console.say(str(refusal))
                else:
                    self.host.admission.signed_in(self.flow_control.admitted)
                    return caller
        raise Refusal("That is too many tries. Goodbye.")

    async def _sign_in(self, console: Console) -> Caller:
        """Asks for a handle and a password. As over SSH, an unknown name leads to signing up."""
        login = await console.ask("Handle: ", longest=64)
        origin = Origin("telnet", self.address)
        if handles.key(login) in ("", handles.GUEST):
            return Caller(origin, is_guest=True)
        if not (player := await self.services.db.read(accounts.by_login, login)):
            return Caller(origin, login=printable(login.strip()))
        password = await console.ask("Password: ", secret=True)
        checker = self.services.password_checker
        if account_id := await checker.verify(self.address, player.handle, password):
            return Caller(origin, account_id)
        raise Refusal(WRONG_PASSWORD)
