"""A client that signs in one request at a time, in any order, and ways to see who got in."""

import asyncio
import re

import asyncssh
from asyncssh import constants
from asyncssh.packet import Boolean, String, UInt32

from tests.support.terminals import Client, eventually

SUCCESS, FAILURE = constants.MSG_USERAUTH_SUCCESS, constants.MSG_USERAUTH_FAILURE
GO_ON = 60  # "that key would do", or a keyboard-interactive question
INFO_RESPONSE = 61
CLOSED, NEWCOMER = "closed", "a newcomer"


class Stepwise(asyncssh.SSHClientConnection):
    @classmethod
    async def open(cls, server, source="127.0.0.1"):
        loop = asyncio.get_running_loop()
        options = asyncssh.SSHClientConnectionOptions(
            host="127.0.0.1", known_hosts=None, client_keys=None, agent_path=None, config=None
        )
        self = cls(loop, options)
        self.replies, self.last_words = [], b""
        await loop.create_connection(lambda: self, "127.0.0.1", server.port, local_addr=(source, 0))
        server._connections.append(self)
        if await self.reply() == CLOSED:
            raise ConnectionResetError
        return self

    def process_packet(self, pkttype, pktid, packet):
        if pkttype == constants.MSG_SERVICE_ACCEPT:
            self._auth = self  # so that each method's own packets come here too
        elif pkttype == SUCCESS:
            self._auth, self._auth_complete = None, True
        elif pkttype == constants.MSG_USERAUTH_BANNER:
            self.last_words = packet.get_remaining_payload()
            return True
        elif pkttype == GO_ON:
            self.last_words = packet.get_remaining_payload()
        elif pkttype != FAILURE:
            return super().process_packet(pkttype, pktid, packet)
        self.replies.append(pkttype)
        return True

    def cancel(self):
        """asyncssh calls this on whatever is signing in."""

    async def reply(self):
        await eventually(lambda: self.replies or self.is_closed())
        return self.replies.pop(0) if self.replies else CLOSED

    def request(self, login, method, *fields, signer=None):
        body = b"".join([String(login), String("ssh-connection"), String(method), *fields])
        if signer:
            signed = String(self._session_id) + bytes([constants.MSG_USERAUTH_REQUEST]) + body
            body += String(signer.sign(signed, signer.sig_algorithms[0]))
        self.send_packet(constants.MSG_USERAUTH_REQUEST, body)
        return self

    def offer(self, login, key, signer=None):
        fields = Boolean(bool(signer)), String(key.sig_algorithms[0]), String(key.public_data)
        return self.request(login, "publickey", *fields, signer=signer)

    def sign(self, login, key):
        return self.offer(login, key, signer=key)

    def password(self, login, password):
        return self.request(login, "password", Boolean(False), String(password))

    def interactive(self, login):
        return self.request(login, "keyboard-interactive", String(""), String(""))

    def answer(self, text):
        self.send_packet(INFO_RESPONSE, UInt32(1), String(text))
        return self


def greeted(text):
    """Whom text mode's first line takes the caller for."""
    found = re.search(r"in text mode\. (?:Hello, (.+?)\.|You are new here)", text)
    return found and (found[1] or NEWCOMER)


async def identity(connection):
    client = await Client.open(connection, "text", term=None)
    name = await eventually(lambda: greeted(client.output.decode()), lambda: client.output)
    connection.abort()
    return name


async def knock(server, source="127.0.0.1"):
    """A bare connection that says nothing: its reader and writer, or None if it is refused."""
    try:
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", server.port, local_addr=(source, 0)
        )
    except ConnectionError:
        return None
    server._connections.append(line := _Silent(reader, writer))
    return line if await line.read() else None


class _Silent:
    def __init__(self, reader, writer):
        self._reader, self.write, self.abort = reader, writer.write, writer.transport.abort

    async def read(self):
        try:
            return await asyncio.wait_for(self._reader.read(65536), 30)
        except ConnectionError:
            return b""

    async def wait_closed(self):
        while await self.read():
            pass
