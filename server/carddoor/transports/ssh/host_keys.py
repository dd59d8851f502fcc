"""The server's own keys, made on first start."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from carddoor.errors import Refusal
from carddoor.plaintext import saved
from carddoor.store.files import is_there

# RSA as well, because several BBS terminals know no Ed25519.
KINDS: dict[str, tuple[str, dict[str, int]]] = {
    "ssh_host_ed25519_key": ("ssh-ed25519", {}),
    "ssh_host_rsa_key": ("ssh-rsa", {"key_size": 3072}),
}


def load_host_keys(data_dir: Path) -> list[asyncssh.SSHKey]:
    """Loads the host keys, and makes any that are missing. A damaged one raises Refusal instead of
    being replaced, which would make every player's ssh raise an alarm."""
    keys = []
    for name, (algorithm, options) in KINDS.items():
        path = data_dir / name
        try:
            if not is_there(path):
                _create(path, asyncssh.generate_private_key(algorithm, None, **options))
            keys.append(_read(path))
        except OSError as error:
            raise Refusal(f"Cannot use the host key {path}: {error.strerror}.") from None
    return keys


def _read(path: Path) -> asyncssh.SSHKey:
    text = "".join(f"{line.strip()}\n" for line in saved(path.read_bytes()).splitlines())
    try:
        # The key is our own, and proving its primes again would double the time to start.
        return asyncssh.import_private_key(text.encode(), unsafe_skip_rsa_key_validation=True)
    except ValueError as error:
        if "PuTTY-User-Key-File" in text:
            cause = "is in PuTTY's form. Convert it with: puttygen FILE -O private-openssh -o NEW"
        elif "passphrase" in str(error).lower():
            cause = "has a passphrase. Take that off with: ssh-keygen -p -N '' -f FILE"
        elif text.startswith(("ssh-", "ecdsa-")) or "PUBLIC KEY" in text:
            cause = "is a public key. Put the private one there: the file without .pub."
        else:
            cause = f"is damaged ({error}). Restore it."
        raise Refusal(f"The host key {path} {cause}") from None


def _create(path: Path, key: asyncssh.SSHKey) -> None:
    """Writes a key so that it is private and whole, even if two servers start together."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".key-") as draft:
        draft.write(key.export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
