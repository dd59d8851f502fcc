"""Reads and stores the public keys that let a player in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import bindparam, delete, select

from carddoor.domain.accounts import accounts
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import DoorIdentity, PendingKey, PublicKey

if TYPE_CHECKING:
    from asyncssh import SSHKey

MOST_KEYS = 20  # for one account
LONGEST_LINE = 8192  # characters; a 16,384-bit RSA key takes under 3,000
_KEY_TYPES = ("ssh-ed25519", "ssh-rsa", "ssh-ed448", "ecdsa-sha2-", "sk-ssh-ed25519", "sk-ecdsa-")
_PRIVATE = re.compile(r"-- ?BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY|PuTTY-User-Key-File")
_SSH2_START = "---- BEGIN SSH2 PUBLIC KEY"  # PuTTYgen's "Save public key"
_SSH2_END = "---- END SSH2 PUBLIC KEY"
_SSH2_BODY = re.compile(r'(?<![^\s"])(?=AAAA)')  # every key's base64 starts so
_SSH2_COMMENT = re.compile(r'Comment: *(?:"(.*)"|(.*))', re.IGNORECASE)
_PEM_START = re.compile(r"-----BEGIN (RSA )?PUBLIC KEY-----")
_WORD = re.compile(r'(?:"(?:\\.|[^"\\])*"|\S)+')  # an option may hold spaces, in quotes


@dataclass(frozen=True, slots=True)
class Key:
    fingerprint: str
    text: str  # algorithm and base64
    comment: str = ""

    @classmethod
    def of(cls, key: "SSHKey", comment: str = "") -> Self:
        text = " ".join(key.export_public_key().decode(errors="replace").split()[:2])
        return cls(key.get_fingerprint(), text, printable(comment, 100))

    @property
    def algorithm(self) -> str:
        return self.text.partition(" ")[0]


def parse(text: str) -> list[Key]:
    """Reads every key in a .pub file, an authorized_keys file or a pasted line."""
    text = text.removeprefix("\ufeff").replace("\u00a0", " ")  # as copied from a web page
    if _PRIVATE.search(text):
        raise Refusal("That is a private key: keep it secret. Give the public one, the .pub file.")
    if "-----BEGIN CERTIFICATE-----" in text:
        raise Refusal("That is an X.509 certificate, not an SSH key. Give the key's .pub file.")
    if _PEM_START.search(text):
        raise Refusal("That key is in PEM form. Convert it with: ssh-keygen -i -m PKCS8 -f FILE")
    entries = [(number, entry) for number, entry in _entries(text) if not entry.startswith("#")]
    if not entries:
        raise Refusal("There is no public key there.")
    return [
        (_parse_block if entry.startswith(_SSH2_START) else _parse_line)(
            entry, f"Line {number}: " if len(entries) > 1 else ""
        )
        for number, entry in entries
    ]


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, or each whole block, with its first line's number."""
    lines = enumerate((line.strip() for line in re.split("\r\n?|\n", text)), 1)
    for number, line in lines:
        entry = [line]
        if line.startswith(_SSH2_START):
            while _SSH2_END not in entry[-1] and (following := next(lines, None)):
                entry.append(following[1])
        if line:
            yield number, "\n".join(entry)


def _parse_block(block: str, where: str) -> Key:
    """Reads a key in PuTTY's form, whose line ends may have become spaces in a paste."""
    inside, end, _ = block.partition(_SSH2_END)
    if len(inside) > LONGEST_LINE:
        raise Refusal(f"{where}That is too long for a public key.")
    if not end:
        raise Refusal(f"{where}That key is cut short. Give it all, down to the END line.")
    headers, *body = _SSH2_BODY.split(inside.replace("\\\n", ""))
    found = _SSH2_COMMENT.search(headers)
    comment = (found[1] or found[2] or "").strip() if found else ""
    base64 = "".join("".join(body).split())
    return _imported(f"{_SSH2_START} ----\n{base64}\n{_SSH2_END} ----\n", comment, where)


def _parse_line(line: str, where: str) -> Key:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"{where}That is too long for a public key.")
    if line[0] == line[-1] == '"':  # Windows' `echo` keeps the quotes
        line = line[1:-1]
    words = _WORD.findall(line)
    # authorized_keys may put options first. They are about shells and tunnels, so they are dropped.
    start = next((i for i, word in enumerate(words) if word.startswith(_KEY_TYPES)), len(words))
    if "cert-authority" in ",".join(words[:start]).lower().split(","):
        raise Refusal(f"{where}That is a certificate authority's key, not a player's own.")
    if any("-cert-v0" in word for word in words[start : start + 1]):
        raise Refusal(
            f"{where}That is an SSH certificate, not a key. Give the .pub file that has no -cert"
            " in its name."
        )
    return _imported(" ".join(words[start : start + 2]), " ".join(words[start + 2 :]), where)


def _imported(text: str, comment: str, where: str) -> Key:
    # Imported on first use: a door has no other need of SSH, and must start quickly.
    asyncssh = import_module("asyncssh")
    try:
        key = asyncssh.import_public_key(text.strip().encode(errors="replace"))
    except ValueError:
        if text.startswith((*_KEY_TYPES, _SSH2_START)):
            why = ": it is cut short, mistyped or wrapped over lines."
        else:
            why = " like ssh-ed25519 AAAAC3Nz..."
        raise Refusal(f"{where}That is not a public key{why}") from None
    return Key.of(key, comment or key.get_comment(errors="replace") or "")


_OWNER = select(PublicKey.account_id).where(PublicKey.fingerprint == bindparam("fingerprint"))
_OF_ACCOUNT = (
    select(PublicKey).where(PublicKey.account_id == bindparam("account")).order_by(PublicKey.id)
)
_DROP_PENDING = delete(PendingKey).where(PendingKey.fingerprint == bindparam("fingerprint"))


def owner(tx: Transaction, fingerprint: str) -> int | None:
    return tx.value(_OWNER, fingerprint=fingerprint)


def _rows(tx: Transaction, account_id: int) -> list[Any]:
    return tx.rows(_OF_ACCOUNT, account=account_id)


def of_account(tx: Transaction, account_id: int) -> list[Key]:
    return [Key(row.fingerprint, row.key, row.comment) for row in _rows(tx, account_id)]


def check_room(tx: Transaction, account_id: int, besides: int = 0) -> None:
    if len(_rows(tx, accounts.row_of(tx, account_id).id)) + besides >= MOST_KEYS:
        raise Refusal(f"An account holds at most {MOST_KEYS} keys. Remove one first.")


def add(tx: Transaction, account_id: int, key: Key) -> bool:
    """Adds the key, or returns False if the account had it. Another account's key is refused."""
    tx.lock("keys")
    holder = owner(tx, key.fingerprint)
    if holder == account_id:
        return False
    if holder is not None:
        raise Refusal("That key belongs to another account.")
    check_room(tx, account_id)
    # Or it would be pending again once it was removed.
    tx.run(_DROP_PENDING, fingerprint=key.fingerprint)
    tx.insert(
        PublicKey,
        account_id=account_id,
        fingerprint=key.fingerprint,
        key=key.text,
        comment=key.comment,
        added_at=tx.now,
    )
    return True


def remove(tx: Transaction, account_id: int, fingerprint: str, *, even_last: bool = False) -> None:
    rows = {row.fingerprint: row for row in _rows(tx, account_id)}
    if fingerprint not in rows:
        raise Refusal("That key is not on this account.")
    if len(rows) == 1 and not even_last and not _has_another_way_in(tx, account_id):
        raise Refusal("That key is the only way in. Set a password or add another key first.")
    tx.run(delete(PublicKey).where(PublicKey.fingerprint == fingerprint))


def _has_another_way_in(tx: Transaction, account_id: int) -> bool:
    has_password = accounts.row_of(tx, account_id).password_hash is not None
    return has_password or tx.count(DoorIdentity.account_id == account_id) > 0
