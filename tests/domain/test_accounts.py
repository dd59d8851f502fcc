from datetime import timedelta

import pytest
from asyncssh.saslprep import saslprep
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.domain import notices
from carddoor.domain.accounts import (
    accounts,
    addresses,
    bans,
    handles,
    identities,
    lookalikes,
    passwords,
)
from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.admin import administration
from carddoor.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Night   Owl ", "Night Owl"),
        ("j.r_r-9", "j.r_r-9"),
        ("Zoe\u0308", "Zoë"),
        ("山田", "山田"),
        ("हिन्दी", "हिन्दी"),
        ("x" * 20, "x" * 20),
    ],
)
def test_good_handles(typed, shown):
    assert handles.checked(typed) == shown


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *[(each, "2 to 20") for each in ("", "x", "x" * 21, "x \t")],
        *[(each, "reserved") for each in ("new", "GUEST", "Sysop", " root", "ａｄｍｉｎ")],
        *[(each, "cannot hold") for each in ("a\x1b[2J", "bob (bbs)", "a\u202eb", "\u0301ab")],
        *[(f"owl{each}", "cannot hold") for each in "\u034f\u17b4\u200b\u3164\ufe0f\udc80"],
    ],
)
def test_bad_handles(typed, said):
    with pytest.raises(Refusal, match=said) as caught:
        handles.checked(typed)
    assert str(caught.value).isprintable()


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(categories=["L", "M", "Nd", "Zs"]), min_size=2, max_size=6))
def test_a_handle_has_one_key_however_often_it_is_tidied(text):
    assert handles.key(handles.tidy(text)) == handles.key(text) == handles.key(handles.key(text))


@pytest.mark.parametrize("twin", ["ÉLAN STRASSE", "e\u0301lan  straße", "Élan Ｓtrasse"])
def test_a_handle_is_taken_in_every_spelling(board, twin):
    player = board.player("Élan Straße")
    assert board.read(accounts.find, twin) == player
    with pytest.raises(Refusal, match='"Élan Straße" is taken'):
        board.write(accounts.create, twin)
    assert board.read(accounts.available, twin, owner_id=player.id)


def test_a_new_handle_may_not_pass_for_an_old_one(board):
    owl, *_ = map(board.player, ("owl", "Hawk", "Zoë", "Ian", "Ali", "barn", "Рок"))
    for twin in (
        "\u043ewl",
        "owI",
        "OW1",
        "\u041d\u0410W\u039a",
        "Zo\u0451",
        "lan",
        "PoK",
        "\u0455ysop",
    ):
        with pytest.raises(Refusal, match="looks too much like"):
            board.write(accounts.create, twin)
    for other in ("Lan", "All", "bam", "Zoe", "owls", "сова"):
        assert board.read(accounts.available, other) == other
    assert board.read(accounts.available, "0wl", owner_id=owl.id)
    assert board.write(identities.enter, "bbs", "1", "\u043ewl").handle == "\u043ewl (bbs)"


def test_punctuation_marks_and_the_boards_own_names_make_no_new_handle(make_board):
    board = make_board('board_name = "The Night Owl"')
    *_, owner = map(board.player, ("troll", "Ann", "Нина", "eve", "Zoë", "कमल", "owner"))
    official = ["SysOp.", "The Sysop", "s y s 0 p", "the house", "NightOwl", "the night-owl"]
    marked = [f"Ann{mark}" for mark in "\u0338\u0332\u0e31\ua4f8"]
    for twin in (*official, *marked, "troll.", "_Troll_", "tro ll", "нина.", "e\u03bde", "Zoë."):
        with pytest.raises(Refusal, match="looks too much like"):
            board.write(accounts.sign_up, twin, None, None)
        with pytest.raises(Refusal, match="looks too much like"):
            board.write(administration.edit, owner.id, name=twin)
    for other in ("Anna", "troll2", "Theo", "Housemartin", "कमला", "Owl"):
        assert board.read(accounts.available, other) == other
    for number, alias in enumerate(("The Sysop", "-=troll=-", "Night Owl")):
        assert board.write(identities.enter, "bbs", str(number), alias).handle == f"{alias} (bbs)"


@pytest.mark.parametrize(
    "text", ["SYSOP", " s.y.s.0.p ", "ѕуѕор", "ｓｙｓ\u200bop\u0338", "★𝐒ysop★"]
)
def test_folding_leaves_what_a_reader_sees(text):
    assert lookalikes.folded(text) == "sysop"


def test_a_handle_from_before_it_was_refused_still_signs_in(board):
    old = board.write(accounts.insert, "The Sysop", password_hash="a hash")
    assert board.read(accounts.by_login, "the sysop") == old
    assert board.write(administration.edit, old.id, name="the SysOp")


def test_look_alikes_that_are_already_here_stay_two_players(board):
    one, other = (board.write(accounts.insert, handle) for handle in ("owl", "owI"))
    assert [board.read(accounts.find, each) for each in ("OWL", "owi")] == [one, other]
    assert board.read(accounts.available, "Owl", owner_id=one.id) == "Owl"


@pytest.mark.parametrize("name", ["' OR 1=1 --", "%", "owl\0", "\udc80"])
def test_an_odd_login_name_is_nobody(board, name):
    board.write(accounts.create, "owl", "a hash")
    assert board.read(accounts.find, name) is board.read(accounts.password_hash, name) is None


def test_a_near_miss_is_suggested(board):
    board.player("NightOwl")
    with pytest.raises(Refusal, match=r'no user "nitowl"\. Did you mean "NightOwl"'):
        board.read(accounts.require, "nitowl")


def test_sign_ups_are_limited_by_address_for_a_day(make_board):
    board = make_board("[ssh]\nsignups_per_address = 1")
    spared = ["192.0.2.1", "2001:db8::1", "2001:db8:0:1::1", "127.0.0.1", "::ffff:127.0.0.1", None]
    for number, address in enumerate(spared):
        board.write(accounts.sign_up, f"player{number}", None, address)
    for address in ("::ffff:192.0.2.1", "2001:db8::2%eth0"):
        with pytest.raises(Refusal, match="Too many new accounts"):
            board.write(accounts.sign_up, "late", None, address)
    board.clock.advance(hours=24)
    assert board.write(accounts.sign_up, "late", None, "192.0.2.1").handle == "late"


def test_sign_up_can_be_closed(make_board):
    with pytest.raises(Refusal, match="not taking new players"):
        make_board("[ssh]\nsignup = false").write(accounts.sign_up, "owl", None, "127.0.0.1")


def test_preferences_change_one_at_a_time_and_keep_what_they_do_not_know(board):
    owl = board.write(accounts.insert, "owl", preferences={"from_the_future": 1}).id
    board.write(accounts.set_preferences, owl, {"guided": ("tripeaks",)})
    board.write(accounts.set_preferences, owl, {"news": False})
    assert board.player("owl").preferences == Preferences(news=False, guided=("tripeaks",))
    assert board.read(accounts.row_of, owl).preferences["from_the_future"] == 1


def test_a_password_is_stored_as_a_salted_argon2_hash(board):
    owl = board.player("owl")
    assert board.read(accounts.password_hash, "owl") is None
    board.write(accounts.set_password, owl.id, passwords.hashed("Secret 1"))
    _, stored = board.read(accounts.password_hash, "OWL")
    assert stored.startswith("$argon2id$")
    assert stored != passwords.hashed("Secret 1")
    tries = ["Secret 1", "secret 1", "", "Secret 1\udc80"]
    assert [passwords.matches(stored, each) for each in tries] == [True, False, False, False]
    assert not passwords.matches("damaged", "Secret 1")


@pytest.mark.parametrize(
    "typed", ["cafe\u0301\u00a0noir", "ｗｉｄｅｋｅｙｓ", "hearts \u2665\ufe0f"]
)
def test_a_password_set_on_a_screen_works_as_ssh_delivers_it(typed):
    assert passwords.matches(passwords.hashed(typed), saslprep(typed))


@pytest.mark.parametrize("typed", ["short", "x" * 129, "\u200b" * 6, "tab\there", "abcde\udc80"])
def test_bad_passwords(typed):
    with pytest.raises(Refusal, match="A password"):
        passwords.hashed(typed)


def test_a_door_caller_is_known_by_board_and_id_never_by_name(board):
    def enter(*caller):
        return board.write(identities.enter, *caller)

    board.player("Bob")
    callers = [("Keep", "1", "Bob"), ("Keep", "2", "BOB"), ("Cove", "1", "Bob")]
    players = [enter(*caller) for caller in callers]
    assert [each.handle for each in players] == ["Bob (Keep)", "BOB (Keep 2)", "Bob (Cove)"]
    assert enter("KEEP", "1", "Robert") == players[0] == board.read(accounts.find, "bob (keep)")


@pytest.mark.parametrize(
    ("alias", "handle"),
    [
        ("-=[ZaP]=-", "-=[ZaP]=-"),
        ("\x1b[31mRed", "?[31mRed"),
        ("SysOp", "SysOp (bbs)"),
        ("SysOp\u034f", "SysOp (bbs)"),
        (" \u3164", "Caller"),
        ("x" * 99, "x" * 30),
    ],
)
def test_any_alias_gets_an_account(board, alias, handle):
    assert board.write(identities.enter, "bbs", "1", alias).handle == handle


@pytest.mark.parametrize(
    ("typed", "network", "caller"),
    [
        (" 192.0.2.7 ", "192.0.2.7/32", "::ffff:192.0.2.7"),
        ("192.0.2.7/24", "192.0.2.0/24", "192.0.2.200"),
        ("::ffff:192.0.2.0/120", "192.0.2.0/24", "192.0.2.1"),
        ("2001:DB8::/32", "2001:db8::/32", "2001:db8:1::1"),
        ("fe80::1%eth0", "fe80::1/128", "fe80::1%eth1"),
    ],
)
def test_what_a_ban_covers(typed, network, caller):
    banned = bans.parse_network(typed)
    assert str(banned) == network
    assert addresses.within(caller, [banned])
    assert not addresses.within("198.51.100.1", [banned])


@pytest.mark.parametrize("typed", ["", "example.org", "192.0.2.0/33", "192.0.2.*"])
def test_what_is_no_address(typed):
    with pytest.raises(Refusal, match="not an address or a range"):
        bans.parse_network(typed)


def test_a_ban_is_replaced_expires_and_is_removed(board):
    network = bans.parse_network("192.0.2.7")
    board.write(bans.add, network, "for ever", None)
    board.write(bans.add, network, "an\nhour", board.clock.now() + timedelta(hours=1))
    assert [ban.reason for ban in board.read(bans.in_force)] == ["an?hour"]
    board.clock.advance(hours=1)
    assert board.read(bans.in_force) == []
    board.write(bans.remove, network)
    with pytest.raises(Refusal, match="not on the list"):
        board.write(bans.remove, network)
    assert [word.kind for word in board.read(notices.since, 0)] == ["bans"] * 3
