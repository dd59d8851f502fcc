from base64 import b64decode, b64encode
from contextlib import suppress

import asyncssh
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.domain.accounts import accounts, identities, keys, pending_keys
from carddoor.domain.accounts.keys import Key
from carddoor.errors import Refusal
from carddoor.plaintext import saved

PAIR, OTHER = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
KEY, OTHER_KEY = Key.of(PAIR), Key.of(OTHER)


def putty_public(key, comment):
    body = key.text.split()[1]
    return (
        f'---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: "{comment}"\r\n{body[:64]}\r\n{body[64:]}\r\n'
        "---- END SSH2 PUBLIC KEY ----\r\n"
    )


@pytest.mark.parametrize(
    ("template", "comment"),
    [
        ("{key}", ""),
        ("  {key}\tme@my laptop \n", "me@my laptop"),
        ("\ufeff{key} notepad\r\n", "notepad"),
        ("# mine\n\n{key} x\n", "x"),
        ('no-pty,from="192.0.2.*" {key} x', "x"),
        ('command="echo \\"a b\\" {other} c",restrict {key} x', "x"),
        ("{key} goes with my PRIVATE KEY", "goes with my PRIVATE KEY"),
        ("{key} \x1b[2J", "?[2J"),
        ("{key} a\x0cb", "a b"),
        ("{putty}", "my key"),
        ("\ufeff{putty}", "my key"),
        ("# from PuTTYgen\n  {putty}\n", "my key"),
        ("{pasted}", "my key"),
        ('"{key} echoed" ', "echoed"),
    ],
)
def test_a_key_as_people_save_it(template, comment):
    putty = putty_public(KEY, "my key")
    pasted = " ".join(putty.split())
    text = template.format(key=KEY.text, other=OTHER_KEY.text, putty=putty, pasted=pasted)
    assert keys.parse(text) == [Key(PAIR.get_fingerprint(), KEY.text, comment)]
    for encoding in ("utf-8", "utf-16", "utf-16-be"):
        assert keys.parse(saved(text.encode(encoding))) == keys.parse(text)


@pytest.mark.parametrize("algorithm", ["ssh-rsa", "ecdsa-sha2-nistp256", "ssh-ed448"])
def test_other_kinds_of_key(algorithm):
    pair = asyncssh.generate_private_key(algorithm)
    [key] = keys.parse(pair.export_public_key().decode())
    assert (key.algorithm, key.fingerprint) == (algorithm, pair.get_fingerprint())


def test_every_key_of_a_file_is_read():
    in_putty = putty_public(KEY, "a") + putty_public(OTHER_KEY, "b")
    mixed = putty_public(KEY, "a") + OTHER_KEY.text
    for text in (f"{KEY.text}\r\n{OTHER_KEY.text}", in_putty, mixed):
        assert [key.text for key in keys.parse(text)] == [KEY.text, OTHER_KEY.text]


REFUSED = {
    "openssh private": (PAIR.export_private_key().decode(), "private key"),
    "pem private": (PAIR.export_private_key("pkcs8-pem").decode(), "private key"),
    "ppk": ("\ufeffPuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\n", "private key"),
    "nothing": (" \n# only this\n", "no public key"),
    "cut short": (KEY.text[:-8], "not a public key: it is cut short"),
    "half a block": (putty_public(KEY, "a")[:90], "down to the END line"),
    "pem public": (PAIR.export_public_key("pkcs8-pem").decode(), "PEM form"),
    "a bad line": (f"{KEY.text}\n\nhello", "Line 3: That is not"),
    "too long": (f"{KEY.text} {'x' * 9000}", "too long"),
    "authority": (f"cert-authority,no-pty {KEY.text}", "certificate authority"),
    "certificate": (
        OTHER.generate_user_certificate(PAIR, "owl").export_certificate().decode(),
        "That is an SSH certificate",
    ),
    "x509": ("-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----", "X.509 certificate"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_refused_and_why(case):
    text, said = REFUSED[case]
    with pytest.raises(Refusal, match=said):
        keys.parse(text)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 51), st.binary(max_size=40), st.text(max_size=20))
def test_a_mangled_key_is_read_or_refused_and_nothing_else(keep, noise, words):
    blob = b64encode(b64decode(KEY.text.split()[1])[:keep] + noise).decode()
    for text in (f"ssh-ed25519 {blob} {words}", putty_public(Key("", f"x {blob}A"), words)):
        with suppress(Refusal):
            assert all(key.comment.isprintable() for key in keys.parse(text))


def test_a_key_belongs_to_one_account(board):
    owl, lark = board.player("owl").id, board.player("lark").id
    assert [board.write(keys.add, owl, KEY) for _ in range(2)] == [True, False]
    with pytest.raises(Refusal, match="another account"):
        board.write(keys.add, lark, KEY)
    with pytest.raises(Refusal, match="not on this account"):
        board.write(keys.remove, lark, KEY.fingerprint)
    assert board.read(keys.owner, KEY.fingerprint) == owl


def test_an_account_holds_only_so_many(board):
    owl = board.player("owl").id
    for number in range(keys.MOST_KEYS):
        board.write(keys.add, owl, Key(str(number), ""))
    with pytest.raises(Refusal, match="at most 20"):
        board.write(keys.add, owl, KEY)


@pytest.mark.parametrize("way", ["another key", "a password", "a BBS"])
def test_the_last_way_in_is_never_removed(board, way):
    owl = board.player("owl").id
    board.write(keys.add, owl, KEY)
    with pytest.raises(Refusal, match="only way in"):
        board.write(keys.remove, owl, KEY.fingerprint)
    if way == "another key":
        board.write(keys.add, owl, OTHER_KEY)
    elif way == "a password":
        board.write(accounts.set_password, owl, "a hash")
    else:
        identity = {"board": "bbs", "external_id": "1", "account_id": owl}
        board.write(lambda tx: tx.insert(identities.DoorIdentity, **identity))
    board.write(keys.remove, owl, KEY.fingerprint)
    assert KEY not in board.read(keys.of_account, owl)


def test_a_pending_key_lapses_with_time_or_a_new_password_and_takes_up_room(board):
    owl = board.player("owl").id
    for lapse in (
        lambda: board.clock.advance(days=30),
        lambda: board.write(accounts.set_password, owl, "a hash"),
    ):
        board.write(pending_keys.add, owl, KEY)
        assert board.read(pending_keys.opens, owl, KEY)
        lapse()
        board.write(pending_keys.bind, owl, KEY)
        assert board.read(keys.of_account, owl) == []
    for number in range(keys.MOST_KEYS):
        board.write(pending_keys.add, owl, Key(str(number), ""))
    with pytest.raises(Refusal, match="at most 20"):
        board.write(pending_keys.add, owl, KEY)
