import pytest

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, identities, passwords
from carddoor.domain.accounts.preferences import Preferences
from tests.support.deals import WINNABLE, WINNING_MOVES


def win(board, handle):
    return board.play(handle, cards=WINNABLE, moves=WINNING_MOVES)


def users(sysop, *options):
    return [row["user"] for row in sysop.json("user", "list", *options)]


EVERYBODY = None


def told_of_changes(board):
    words = board.read(notices.since, 0)
    return [word.account_id for word in words if word.kind == notices.Kind.CHANGED]


def test_list_searches_and_sorts(sysop, board):
    assert sysop("user", "list") == "There are no players yet.\n"
    for handle in ("wren", "Émile", "night_owl", "nightjar"):
        board.player(handle)
        board.clock.advance(minutes=1)
    win(board, "night_owl")
    for _ in range(2):
        board.clock.advance(minutes=1)
        board.hang_up(board.call("wren"))
    assert users(sysop) == ["night_owl", "nightjar", "wren", "Émile"]
    assert users(sysop, "--search", "éMI") == ["Émile"]
    assert users(sysop, "--search", "t_") == ["night_owl"]
    assert users(sysop, "--sort", "joined")[0] == "nightjar"
    assert users(sysop, "--sort", "last-call")[:2] == ["wren", "night_owl"]
    assert users(sysop, "--sort", "calls")[:2] == ["wren", "night_owl"]
    assert users(sysop, "--sort", "points")[0] == "night_owl"


@pytest.mark.parametrize(
    "command",
    ["user show", "user edit", "user delete", "user passwd", "user unlink", "game list --user"],
)
def test_a_near_miss_gets_a_suggestion(sysop, board, command):
    board.player("Nightowl")
    assert 'Did you mean "Nightowl"?' in sysop.refused(*command.split(), "nitowl")


@pytest.mark.parametrize(
    ("handle", "why"), [("OWL", '"owl" is taken'), ("sysop", "reserved"), ("a/b", "cannot hold")]
)
def test_add_and_rename_keep_the_rules_for_handles(sysop, handle, why):
    sysop("user", "add", "owl")
    sysop("user", "add", "wren")
    assert why in sysop.refused("user", "add", handle)
    assert why in sysop.refused("user", "edit", "wren", "--lock", "--name", handle)
    assert not sysop.json("user", "show", "wren")["locked"]


def test_keys_come_from_a_pub_file_an_authorized_keys_file_or_standard_input(sysop, new_key):
    laptop, desk, phone, spare = map(new_key, ("laptop", "desk", "phone", "spare"))
    sysop("user", "add", "owl", "--key", laptop)
    authorized = laptop.with_name("authorized_keys")
    lines = ["\ufeff# mine", laptop.read_text(), f"no-pty {desk.read_text()}", phone.read_text()]
    authorized.write_text("\n".join(lines), newline="\r\n")
    assert "already had" in sysop("user", "key", "add", "owl", authorized)
    sysop("user", "key", "add", "owl", "-", input=spare.read_text())
    comments = [key["comment"] for key in sysop.json("user", "key", "list", "owl")]
    assert comments == ["owl@laptop", "owl@desk", "owl@phone", "owl@spare"]


def test_a_refused_key_leaves_no_account_behind(sysop, new_key, tmp_path):
    public = new_key("laptop")
    assert "private key" in sysop.refused("user", "add", "owl", "--key", public.with_suffix(""))
    sysop("user", "add", "wren", "--key", public)
    assert 'belongs to "wren"' in sysop.refused("user", "add", "owl", "--key", public)
    (tmp_path / "huge").write_bytes(b"x" * 300_000)
    assert "too large" in sysop.refused("user", "add", "owl", "--key", tmp_path / "huge")
    assert users(sysop) == ["wren"]


def test_a_key_is_removed_by_fingerprint_or_comment_even_if_it_is_the_last(sysop, new_key):
    sysop("user", "add", "owl", "--key", new_key("laptop"))
    sysop("user", "key", "add", "owl", new_key("desk"))
    laptop, db = sysop.json("user", "key", "list", "owl")
    for vague in ("", "SHA256:", "owl@"):
        assert "No key" in sysop.refused("user", "key", "remove", "owl", vague)
    sysop("user", "key", "remove", "owl", laptop["fingerprint"][:16])
    assert sysop.json("user", "key", "list", "owl") == [db]
    assert "no way in" in sysop.run("user", "key", "remove", "owl", "owl@desk").stderr
    assert sysop.json("user", "key", "list", "owl") == []


def test_a_comment_that_two_keys_share_removes_neither(sysop, new_key):
    sysop("user", "add", "owl", "--key", new_key("laptop"))
    sysop("user", "key", "add", "owl", new_key("laptop"))
    assert "2 keys match" in sysop.refused("user", "key", "remove", "owl", "owl@laptop")


@pytest.mark.parametrize("typed", [" pässword ", " pässword \n", "\ufeff pässword \r\nmore\r\n"])
def test_a_password_is_the_first_line_of_standard_input(sysop, board, typed):
    board.player("owl")
    sysop("user", "passwd", "owl", input=typed)
    _, stored = board.read(accounts.password_hash, "owl")
    assert passwords.matches(stored, " pässword ")
    assert "ässword" not in sysop("log")
    assert stored not in sysop("user", "show", "owl", "--json")


@pytest.mark.parametrize(
    ("typed", "why"), [(b"", "no password"), (b"abc\n", "6 to 128"), (b"caf\xe9 au lait", "UTF-8")]
)
def test_a_bad_password_is_refused(sysop, board, typed, why):
    board.player("owl")
    assert why in sysop.refused("user", "passwd", "owl", input=typed)
    assert not board.player("owl").has_password


def test_rename_lock_and_unrank_reach_live_calls_and_the_log(sysop, board):
    win(board, "owl")
    holder = board.call("owl")
    result = sysop.run("user", "edit", "OWL", "--name", "Night Owl", "--lock", "--unranked")
    assert "Disconnecting node 1" in result.stderr
    now = board.read(accounts.get, holder.player.id)
    assert (now.handle, now.locked, now.ranked) == ("Night Owl", True, False)
    assert sysop.points() == {}
    assert "on node 1, locked, unranked" in sysop("user", "list")
    sysop("user", "edit", "night owl", "--unlock", "--ranked")
    assert sysop.points() == {"Night Owl": 2000}
    assert "nothing to change" in sysop("user", "edit", "night owl", "--ranked")
    # A lock also signs out browsers. Only a name or a rank concerns the other calls.
    in_tables, lock, unlock = [now.id, EVERYBODY], [now.id, now.id], [now.id]
    assert told_of_changes(board) == [*in_tables, *lock, *in_tables, *unlock, *in_tables]
    assert sysop.actions() == [
        'edited "owl": renamed "Night Owl"; locked; unranked',
        'edited "Night Owl": unlocked; ranked',
    ]


def test_corrections_set_the_season_but_not_the_day_and_are_shown(sysop, board):
    win(board, "owl")
    figures = "--points 5000 --played 7 --won 3 --games-left 2 --last-played 2026-01-31"
    assert "points 5,000 (was 2,000)" in sysop(
        "user", "edit", "owl", "--game", "tripeaks", *figures.split()
    )
    [standing] = sysop.json("scores", "--game", "tripeaks")
    assert standing == {"rank": 1, "user": "owl", "points": 5000, "played": 7, "won": 3}
    assert sysop.points("--day", "2026-03-10") == {"owl": 2000}
    shown = sysop.json("user", "show", "owl")["games"]["tripeaks"]
    assert (shown["games_left"], shown["last_played"]) == (2, "2026-01-31")
    story = "points +3,000, games played +6, games won +2, games left -8, last played 2026-01-31"
    assert f"TriPeaks: {story}" in sysop("user", "show", "owl")


def test_more_wins_than_games_is_allowed_but_pointed_out(sysop, board):
    board.player("owl")
    result = sysop.run("user", "edit", "owl", "--game", "backhouse", "--won", "3")
    assert result.exit_code == 0
    assert "more games won (3) than played (0)" in result.stderr


def test_the_walk_offers_present_values_and_asks_again_after_a_bad_one(sysop, board):
    win(board, "owl")
    board.player("wren")
    account = ["wren", "Barn Owl", "", ""]
    tripeaks = ["lots", "2,500", "", "", "", "2027-01-01", "2026-03-02"]
    text = sysop("user", "edit", "owl", input="\n".join([*account, *tripeaks, *[""] * 6]))
    for offer in ("Name [owl]", "Points [2,000]", "Games left [10]", "Last played [never]"):
        assert offer in text
    assert sysop.actions() == [
        'edited "owl": renamed "Barn Owl"; TriPeaks points 2,500 (was 2,000);'
        " TriPeaks last played 2026-03-02 (was 2026-03-10)"
    ]


def test_the_walk_keeps_a_name_that_only_a_bbs_could_give(sysop, board):
    board.write(identities.enter, "bbs", "user:1", "<Bob>")
    assert "nothing to change" in sysop("user", "edit", "<bob>", input="\n" * 13)


def test_a_walk_that_is_broken_off_changes_nothing(sysop, board):
    board.player("owl")
    sysop.refused("user", "edit", "owl", input="Barn Owl\ny\n")
    assert users(sysop) == ["owl"]
    assert sysop.actions() == []


def test_show_lists_who_else_called_from_the_same_place(sysop, board):
    calls = [
        ("owl", "192.0.2.1"),
        ("owl", "2001:db8:0:1::5"),
        ("wren", "192.0.2.1"),
        ("jay", "2001:db8:0:1:aaaa::9"),
        ("rook", "2001:db8:0:2::5"),
        ("rook", "192.0.2.2"),
        (None, "192.0.2.1"),
    ]
    for handle, address in calls:
        board.hang_up(board.call(handle, address))
    shown = sysop.json("user", "show", "owl")
    assert shown["same_address"] == {"192.0.2.1": ["wren"], "2001:db8:0:1::/64": ["jay"]}
    assert len(shown["latest_calls"]) == shown["calls"] == 2


def test_delete_says_what_goes_and_needs_a_yes(sysop, board, new_key):
    win(board, "owl")
    win(board, "wren")
    sysop("user", "key", "add", "owl", new_key("laptop"))
    holder = board.call("owl")
    asked = sysop.run("user", "delete", "owl", input="y\n")
    assert "with 1 game, 2 calls and 1 key" in asked.stdout
    assert "2,000 points in TriPeaks" in asked.stdout
    assert (asked.exit_code, users(sysop)) == (1, ["owl", "wren"])
    assert "--yes" in asked.stderr

    sysop("user", "delete", "owl", "--yes")
    assert sysop.points() == {"wren": 2000}
    assert [game["user"] for game in sysop.json("game", "list")] == ["wren"]
    assert sysop.json("who") == []
    assert told_of_changes(board) == [holder.player.id, EVERYBODY]
    sysop("user", "add", "owl", "--key", new_key("laptop"))
    sysop("doctor")


def test_link_and_unlink(sysop, board):
    win(board, "Bob")
    win(board, board.write(identities.enter, "loft", "user:7", "Bob").handle)
    assert "comes first" in sysop.refused("user", "link", "Bob", "Bob (loft)")
    assert "with 1 game, 1 call and 1 BBS link" in sysop("user", "link", "Bob (loft)", "Bob")
    assert sysop.points() == {"Bob": 4000}
    assert board.write(identities.enter, "loft", "user:7", "Bob").handle == "Bob"
    assert "user:7 on loft" in sysop("user", "show", "Bob")

    assert "no way in" in sysop.run("user", "unlink", "Bob").stderr
    assert board.write(identities.enter, "loft", "user:7", "Bob").handle == "Bob (loft)"
    assert sysop.points() == {"Bob": 4000}
    assert "does not come in through a BBS" in sysop.refused("user", "unlink", "Bob")
    assert len(sysop.actions()) == 2


def test_a_players_options_can_be_seen_and_cleared(sysop, board):
    chosen = {"charset": "cp437", "news": False}
    board.write(
        accounts.set_preferences, board.player("owl").id, chosen | {"guided": ("tripeaks",)}
    )
    assert sysop.json("user", "show", "owl")["options"] == chosen
    assert 'charset = "cp437", news = false' in sysop("user", "show", "owl")
    assert "options cleared" in sysop("user", "edit", "owl", "--clear-options")
    assert board.player("owl").preferences == Preferences(guided=("tripeaks",))
    assert "nothing to change" in sysop("user", "edit", "owl", "--clear-options")
    assert sum("options cleared" in line for line in sysop.actions()) == 1


def test_clearing_options_leaves_a_player_their_privacy(sysop, board):
    private = {"watchable": False, "quiet": True, "invitations": False}
    board.write(accounts.set_preferences, board.player("owl").id, private | {"charset": "cp437"})
    sysop("user", "edit", "owl", "--clear-options")
    assert board.player("owl").preferences == Preferences(**private)
