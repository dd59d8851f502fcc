import pytest

from carddoor.features.moderation import reports
from carddoor.features.talk import messages, wall


def test_a_mute_has_a_span_a_reason_and_a_history(sysop, board):
    board.player("owl")
    done = sysop("user", "edit", "owl", "--mute", "--for", "2h", "--reason", "[bold]rude\x1b")
    assert done == "owl: muted for 2 hours.\n"
    assert sysop.actions() == ['edited "owl": muted for 2 hours: [bold]rude?']
    assert sysop.json("user", "show", "owl")["muted"] is True
    board.clock.advance(hours=2)
    assert sysop.json("user", "show", "owl")["muted"] is False
    assert sysop("user", "edit", "owl", "--unmute") == "owl: nothing to change.\n"
    assert sysop("user", "edit", "owl", "--lock", "--for", "1w") == "owl: locked for 1 week.\n"
    assert sysop("user", "edit", "owl", "--lock") == "owl: locked.\n"
    sysop("user", "edit", "owl", "--unlock", "--reason", "appeal")
    history = sysop.json("user", "show", "owl")["sanctions"]
    assert [(each["kind"], each["until"], each["reason"]) for each in history] == [
        ("muted", "2026-03-10T14:00:00+00:00", "[bold]rude?"),
        ("locked", "2026-03-17T14:00:00+00:00", ""),
        ("locked", None, ""),
        ("unlocked", None, "appeal"),
    ]
    assert f"muted for 2 hours by {history[0]['by']}: [bold]rude?" in sysop("user", "show", "owl")


def test_announcements_blocked_words_and_closed_reports_are_logged_with_why(sysop, board):
    board.write(reports.file, board.player("owl").id, "Thanks")
    for act in (
        "announcement add Hi",
        "announcement remove 1",
        "block add foo",
        "block remove foo",
    ):
        sysop(*act.split(), "--reason", "a raid")
    sysop("report", "close", "1", "--reason", "dealt with")
    assert sysop.actions() == [
        "made announcement 1: Hi (a raid)",
        "removed announcement 1: Hi (a raid)",
        "blocked a word: foo (a raid)",
        "unblocked a word: foo (a raid)",
        "closed report 1: dealt with",
    ]


def test_a_moderator_is_appointed_and_dismissed(sysop, board):
    board.player("owl")
    assert sysop("user", "edit", "owl", "--moderator") == "owl: now a moderator.\n"
    assert sysop.json("user", "list")[0]["moderator"] is True
    assert sysop("user", "edit", "owl", "--no-moderator") == "owl: no longer a moderator.\n"
    assert len(sysop.actions()) == 2


def test_lines_are_removed_by_player_and_by_time(sysop, board):
    owl, pest = board.player("owl"), board.player("pest").id
    for text in ("early", "late", "latest"):
        board.clock.advance(hours=1)
        for author in (owl.id, pest):
            board.write(wall.say, author, text)
    board.write(messages.send, pest, "owl", "waiting")

    def left():
        return [line["id"] for line in sysop.json("wall", "list")]

    sysop("wall", "remove", "--user", "PEST", "--since", "30m")
    assert (left(), board.read(messages.waiting_for, owl)) == ([1, 2, 3, 4, 5], [])
    assert sysop("wall", "remove", "--since", "90m") == "Removed 3 lines.\n"
    sysop("wall", "remove", "--user", "pest", "--reason", "spam")
    assert left() == [1]
    assert sysop.actions()[-1] == 'removed 1 line by "pest" from the wall, and any messages: spam'


def test_reports_are_listed_answered_closed_and_seen_by_the_doctor(sysop, board):
    owl, pest = board.player("owl").id, board.player("pest").id
    board.write(wall.say, pest, "[red]junk")
    board.write(reports.file, owl, "[bold]rude \x1b[2J", pest)
    board.write(reports.file, owl, "Thanks")
    at = "2026-03-10T12:00:00+00:00"
    first, second = sysop.json("report", "list")
    assert first == {
        "id": 1,
        "at": at,
        "by": "owl",
        "about": "pest",
        "text": "[bold]rude ?[2J",
        "quoted": [{"at": at, "private": False, "text": "[red]junk"}],
        "closed": False,
    }
    assert (second["about"], second["quoted"]) == (None, [])
    assert "owl reports pest: [bold]rude" in (listed := sysop("report", "list"))
    assert "[red]junk" in listed
    assert "2 open reports" in sysop("doctor")
    sysop("report", "answer", "2", "You are", "welcome")
    sysop("report", "close", "1")
    assert "closed already" in sysop.refused("report", "close", "1")
    assert [each["closed"] for each in sysop.json("report", "list", "--all")] == [True, False]
    assert [each["id"] for each in sysop.json("report", "list")] == [2]
    assert sysop.actions() == ["answered report 2", "closed report 1"]


def test_announcements_stand_until_they_expire_or_are_removed(sysop, board):
    assert "until 2026-03-11 12:00" in sysop("announcement", "add", "[b]Cup", "--for", "1d")
    sysop("announcement", "add", "Be kind")
    assert "[b]Cup" in sysop("announcement", "list")
    board.clock.advance(days=1)
    assert [each["text"] for each in sysop.json("announcement", "list")] == ["Be kind"]
    sysop("announcement", "remove", "2")
    assert sysop.json("announcement", "list") == []
    assert len(sysop.actions()) == 3


def test_words_are_blocked_listed_and_allowed(sysop):
    assert sysop.json("block", "list") == []
    sysop("block", "add", " Free  COINS ")
    sysop("block", "add", "free coins", "--names-only")
    [entry] = sysop.json("block", "list")
    assert (entry["word"], entry["names_only"]) == ("free coins", True)
    assert "does not allow" in sysop.refused("user", "add", "FreeCoins")
    sysop("block", "remove", "FREE COINS")
    sysop("user", "add", "FreeCoins")


def test_the_doctor_names_rules_that_cannot_be_shown(sysop, board):
    (board.places.data_dir / "rules.txt").write_text("x" * 20_000)
    assert "rules.txt is over 16 KB" in sysop.run("doctor").output


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("wall remove 1 77", "no line 77"),
        ("wall remove 1 --user nobody", '"nobody"'),
        ("wall remove --since soon", "'soon'"),
        ("wall remove", "--user"),
        ("user edit owl --mute --for 0h", "'0h'"),
        ("user edit owl --for 1h", "--for needs"),
        ("user edit owl --unmute --for 1h", "--for needs"),
        ("user edit owl --reason rude", "--reason needs"),
        (f"user edit owl --moderator --mute --reason {'x' * 201}", "reason has 201"),
        ("report close 9", "no report 9"),
        ("report close 99999999999999999999", "99999999999999999999"),
        ("report answer 9 hello", "no report 9"),
        ("announcement remove 9", "no announcement 9"),
        ("announcement add hello --for never", "'never'"),
        (f"announcement add {'x' * 201}", "201 characters"),
        ("block add ***", '"***" is not a word'),
        (f"block add {'x' * 41}", "too long"),
        ("block remove spam", '"spam" is not blocked'),
    ],
)
def test_wrong_input_is_named_and_changes_nothing(sysop, board, command, named):
    board.write(wall.say, board.player("owl").id, "hello")
    result = sysop.run(*command.split())
    assert result.exit_code in (1, 2)
    assert named in result.stderr
    assert (sysop.actions(), len(sysop.json("wall", "list"))) == ([], 1)
