"""One RLogin call: which board it is from, who the caller is, and what their terminal can do."""

import asyncio
from collections.abc import Callable
from functools import partial

from carddoor.app.caller import Caller
from carddoor.app.commands import sent_to
from carddoor.domain.accounts import boards, handles, identities
from carddoor.domain.accounts.boards import Board
from carddoor.domain.presence.nodes import Origin
from carddoor.errors import Refusal
from carddoor.terminal.connection import HangUp
from carddoor.transports.flow_control import FlowControl
from carddoor.transports.host import Host
from carddoor.transports.plain_call import PlainCall, SocketWire, Wire
from carddoor.transports.rlogin import hello, window
from carddoor.transports.rlogin.hello import Hello

NO_BRACKET = "Sysop: set RLogin's second (server) name to [SECRET]alias, or [TAG]alias."
NOT_KNOWN = "Sysop: set the bracket to your board's secret. A tag needs a listed address."
NOT_ITS_OWN = "Sysop: set the bracket to the tag of the board that this tunnel signed in as."
NO_ALIAS = "Sysop: set the caller's alias after the bracket, or ask for --alias-first."
NO_FIRST_NAME = "Sysop: set RLogin's first (client) name to the caller's alias."
ALTERED = "Sysop: set this door to door_party. goldmine can send two users as one name."


def listener(host: Host) -> Callable[[], asyncio.BaseProtocol]:
    return partial(FlowControl, host, lambda flow: RLoginCall(host, flow, SocketWire(flow)))


class RLoginCall(PlainCall):
    def __init__(
        self, host: Host, flow_control: FlowControl, wire: Wire, tunnel: Board | None = None
    ) -> None:
        """`tunnel` is the board that has signed in by SSH, if that is how the call comes."""
        super().__init__(host, flow_control, wire)
        self._tunnel = tunnel
        self._start = b""
        self._hello: Hello | None = None
        self._fault: ValueError | None = None
        self._window = window.WindowMessages(self.resize)

    def decode(self, data: bytes) -> bytes:
        if self._hello:
            return self._window.feed(data)
        try:
            if not self._fault and (found := hello.split(start := self._start + data)):
                self._hello, self._start = found[0], b""
                return self._window.feed(found[1])
            self._start = b"" if self._fault else start
        except ValueError as fault:
            self._fault = fault
        return b""

    async def greet(self) -> Caller:
        if not await self.until(lambda: self._hello or self._fault):
            raise HangUp
        self.wire.write(b"\0")
        if not (said := self._hello):
            raise Refusal(f"Sysop: set this door to RLogin. Its hello was {self._fault}.")
        board = await self._board(said.bracket)
        alias = said.first if board.alias_first else said.second
        if not handles.key(alias):
            raise Refusal(NO_FIRST_NAME if board.alias_first else NO_ALIAS)
        if said.has_altered_name and not board.accept_altered_names:
            self._log(f"{board} uses goldmine. It needs door_party, or --accept-altered-names")
            raise Refusal(ALTERED)
        self._check_game(said.game)
        if not (self._tunnel or self.flow_control.belongs_to(board)):
            raise Refusal(boards.BUSY)
        player = await self.services.db.write(identities.enter_from, board, alias)
        await self._measure(said.term)
        # A BBS may leave its line open when its caller hangs up, so a new call replaces the last.
        origin, return_key = Origin("rlogin", self.address, board.name), f"{board.id} {player.id}"
        caller = Caller(origin, player.id, return_key=return_key)
        return sent_to(caller, said.game, self.services.site.settings)

    async def _board(self, bracket: str | None) -> Board:
        if bracket is None:
            raise Refusal(NO_BRACKET)
        tagged, proven = await self.services.db.read(
            lambda tx: (boards.by_tag(tx, bracket), boards.by_secret(tx, bracket))
        )
        if self._tunnel:
            # It has signed in as long as its secret stands, and no longer.
            board = proven or tagged
            if board and board.secret_hash == self._tunnel.secret_hash:
                return board
            self._log(f"the bracket is not that of {self._tunnel}, or its secret was replaced")
            raise Refusal(NOT_ITS_OWN)
        if tagged and tagged.calls_from(self.address):
            return tagged
        fault = None
        if tagged and not proven:
            fault = f"{tagged} sent its tag from an address that is not listed"
        elif not proven:
            fault = "the bracket holds no board's secret or tag"
        self.services.password_checker.judge_secret(self.address, fault)
        if proven is None:
            raise Refusal(NOT_KNOWN)
        return proven

    def _log(self, fault: str) -> None:
        self.host.admission.note("Refused a member board's call from %s: %s", self.address, fault)

    def _check_game(self, key: str | None) -> None:
        settings = self.services.site.settings
        games = [game.key for game in settings.games] + [game.key for game in settings.tables]
        if key and key not in games:
            raise Refusal(f"Sysop: set xtrn= to {'|'.join(games)}.")

    async def _measure(self, term: str) -> None:
        self.wire.write(window.QUESTIONS)
        await self.until(
            lambda: len(window.ANSWER.findall(self.unread)) > 1, self.limits.terminal_answer
        )
        profile, size = window.understood(term, self.unread)
        self.unread, self.size = window.ANSWER.sub(b"", self.unread), size or self.size
        self.open_terminal(profile)

    async def see_off(self) -> None:
        """Pauses until a fresh key, because the BBS clears the screen when the call ends."""
        if self._hello:
            await self.until(lambda: False, self.limits.last_words / 4)
            self.unread = b""
            await self.until(lambda: self.unread, self.limits.last_words * 3 / 4)
