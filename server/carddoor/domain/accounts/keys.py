"""The public keys that let a player in."""

import re
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import bindparam, delete, select

from carddoor.domain.accounts import accounts
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import DoorIdentity, PublicKey

if TYPE_CHECKING:
    from asyncssh import SSHKey

MOST_KEYS = 20  # for one account
LONGEST_LINE = 8192  # characters; a 16,384-bit RSA key takes under 3,000
_KEY_TYPES = ("ssh-ed25519", "ssh-rsa", "ssh-ed448", "ecdsa-sha2-", "sk-ssh-ed25519", "sk-ecdsa-")
_PRIVATE = re.compile(r"-- ?BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY|PuTTY-User-Key-File")
_SSH2_START = "---- BEGIN SSH2 PUBLIC KEY"  # PuTTYgen's "Save public key"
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
    """Every key in a .pub or authorized_keys file, or a pasted line. Raises Refusal."""
    text = text.removeprefix("\ufeff")
    if _PRIVATE.search(text):
        raise Refusal("That is a private key: keep it secret. Give the public one, the .pub file.")
    if text.lstrip().startswith(_SSH2_START):
        return [_imported(_SSH2_START + block, "", "") for block in text.split(_SSH2_START)[1:]]
    lines = [(number, line.strip()) for number, line in enumerate(re.split("\r\n?|\n", text), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not lines:
        raise Refusal("There is no public key there.")
    return [_parse_line(line, f"Line {n}: " if len(lines) > 1 else "") for n, line in lines]


def _parse_line(line: str, where: str) -> Key:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"{where}That is too long for a public key.")
    words = _WORD.findall(line)
    # authorized_keys may put options first. They are about shells and tunnels, so they are dropped.
    start = next((i for i, word in enumerate(words) if word.startswith(_KEY_TYPES)), len(words))
    if "cert-authority" in ",".join(words[:start]).lower().split(","):
        raise Refusal(f"{where}That is a certificate authority's key, not a player's own.")
    return _imported(" ".join(words[start : start + 2]), " ".join(words[start + 2 :]), where)


def _imported(text: str, comment: str, where: str) -> Key:
    # Imported on first use: a door has no other need of SSH, and must start quickly.
    asyncssh = import_module("asyncssh")
    try:
        key = asyncssh.import_public_key(text.strip().encode(errors="replace"))
    except ValueError:
        raise Refusal(f"{where}That is not a public key like ssh-ed25519 AAAAC3Nz...") from None
    return Key.of(key, comment or key.get_comment(errors="replace") or "")


_OWNER = select(PublicKey.account_id).where(PublicKey.fingerprint == bindparam("fingerprint"))


def owner(tx: Transaction, fingerprint: str) -> int | None:
    return tx.value(_OWNER, fingerprint=fingerprint)


def _rows(tx: Transaction, account_id: int) -> list[Any]:
    query = select(PublicKey).where(PublicKey.account_id == account_id).order_by(PublicKey.id)
    return tx.rows(query)


def of_account(tx: Transaction, account_id: int) -> list[Key]:
    return [Key(row.fingerprint, row.key, row.comment) for row in _rows(tx, account_id)]


def add(tx: Transaction, account_id: int, key: Key) -> bool:
    """False if the account had the key already. Raises Refusal if another has it."""
    holder = owner(tx, key.fingerprint)
    if holder == account_id:
        return False
    if holder is not None:
        raise Refusal("That key belongs to another account.")
    if len(_rows(tx, accounts.row_of(tx, account_id).id)) >= MOST_KEYS:
        raise Refusal(f"An account holds at most {MOST_KEYS} keys. Remove one first.")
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
