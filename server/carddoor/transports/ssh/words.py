"""Login names and passwords, carried past asyncssh as they were typed.

asyncssh hangs up on a word that is not UTF-8, as a BBS terminal's is not, and on one that SASLprep
dislikes: a letter newer than Unicode 3.2, or Hebrew that ends in a digit. Sign-up takes all of
those, so asyncssh is handed each word in base64, and `SignIn` unwraps it.
"""

import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Container

import asyncssh
from asyncssh.packet import SSHPacket

from carddoor.plaintext import typed

LONGEST_WORD = 512  # bytes of a login name or a password


class _Wrapping(SSHPacket):
    """Reads some of its strings as base64. The payload, which a key signs, is as it came."""

    def __init__(self, packet: SSHPacket, wrapped: Container[int]) -> None:
        super().__init__(packet.get_full_payload())
        self.get_bytes(len(packet.get_consumed_payload()))
        self._wrapped, self._strings_read = wrapped, 0

    def get_string(self) -> bytes:
        string, place = super().get_string(), self._strings_read
        self._strings_read += 1
        return b64encode(string) if place in self._wrapped else string


def wrap_request(packet: SSHPacket) -> SSHPacket:
    """Wraps the name and any password in a request to sign in, and limits their length."""
    request = SSHPacket(packet.get_remaining_payload())
    words = {0: request.get_string()}
    _service, method = request.get_string(), request.get_string()
    if method == b"password":
        is_change = request.get_boolean()
        words |= {place: request.get_string() for place in ((3, 4) if is_change else (3,))}
    for word in words.values():
        # Normalising can make eighteen characters of one.
        if max(len(word), len(_normal(word[:LONGEST_WORD]))) > LONGEST_WORD:
            raise asyncssh.ProtocolError("That login name or password is too long")
    return _Wrapping(packet, words)


def wrap_answer(packet: SSHPacket) -> SSHPacket:
    """Wraps the answer to the password prompt, which is the only question ever asked."""
    return _Wrapping(packet, {0})


def unwrap(word: str) -> str:
    return typed(b64decode(word))


def _normal(word: bytes) -> str:
    return unicodedata.normalize("NFKC", typed(word))
