"""Host keys that a sysop has brought from elsewhere."""

import pytest

from carddoor.errors import Refusal
from carddoor.transports.ssh.host_keys import load_host_keys
from tests.support.server import lend_host_keys, new_key

KEY = new_key()
TEXT = KEY.export_private_key().decode()


def load(directory, content):
    lend_host_keys(directory)
    (directory / "ssh_host_ed25519_key").write_bytes(content)
    return load_host_keys(directory)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_saves_it(tmp_path, encoding):
    assert (
        load(tmp_path, TEXT.replace("\n", " \r\n").encode(encoding)).public_data == KEY.public_data
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (KEY.export_public_key(), "is a public key"),
        (KEY.export_private_key("pkcs8-pem", "secret"), "has a passphrase"),
        (b"PuTTY-User-Key-File-3: ssh-ed25519\r\n", "PuTTY's form"),
        (TEXT[:200].encode(), "is damaged"),
        (b"", "is damaged"),
    ],
    ids=["public", "encrypted", "ppk", "cut short", "empty"],
)
def test_one_that_cannot_be_used_is_explained_and_left_alone(tmp_path, content, cause):
    with pytest.raises(Refusal, match=cause):
        load(tmp_path, content)
    assert (tmp_path / "ssh_host_ed25519_key").read_bytes() == content
