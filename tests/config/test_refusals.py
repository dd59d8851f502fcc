import os
from pathlib import Path

import pytest
import tzlocal

from carddoor.config.loading import LARGEST_FILE, MOST_FAULTS, load_settings
from carddoor.config.places import Places
from carddoor.domain.site import Site
from carddoor.errors import Refusal


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('bord_name = "x"', "bord_name is not a setting. Did you mean board_name?"),
        ("[ssh]\nPort = 22", "ssh.Port is not a setting. Did you mean port? Allowed here: host,"),
        ("[back-house]", "Did you mean backhouse?"),
        ('_env_file = "x"', "_env_file is not a setting"),
        ('"\\u001b[2J" = 1', "?[2J is not a setting"),
        ("port = 22", "It belongs under [ssh]"),
        ("[ssh]\n[web]\n[ssh]\nport = 22\n", "[ssh]\nEach [section] and each setting may appear"),
        ("[ssh]\nport = 22\nport = 23\n", "port = 23\nEach [section] and each setting may appear"),
        ("[ssh]\nidle_minutes = 5", "It belongs above the first [section]."),
        ("[backhouse]\nface_down = true", "It belongs under [tripeaks]."),
        ('[door]\noutput = "a.ans"', "It belongs under [[bulletin]]."),
        (
            "[tripeaks]\ngames_per_day = 65535",
            "be 65535: it must be a whole number from 0 to 65534",
        ),
        ("[tripeaks]\nfree_games_per_day = -1", "tripeaks.free_games_per_day cannot be -1"),
        ("[backhouse]\nmakeup_days_per_day = 32", "from 0 to 31"),
        ("idle_minutes = true", "idle_minutes cannot be true"),
        ("idle_minutes = 2.5", "idle_minutes cannot be 2.5"),
        pytest.param("idle_minutes = 0x" + "f" * 5000, "cannot be so large", id="huge hex"),
        pytest.param("idle_minutes = " + "9" * 5000, "not valid TOML", id="huge number"),
        ('[ssh]\nsignup = "perhaps"', 'cannot be "perhaps": it must be true or false'),
        ('[ssh]\ntrusted = "10.0.0.1"', "a list in [brackets]"),
        ('[ssh]\ntrusted = ["10.0.0.1", "home"]', 'trusted.2 cannot be "home": it must be an addr'),
        ("[ssh]\ntrusted = [10]", "trusted.1 cannot be 10"),
        ("[[ssh]]", "ssh cannot be a list: it must be a section"),
        ('timezone = "europe/paris"', 'such as "Europe/Paris"'),
        ('timezone = "New York"', 'such as "America/New_York"'),
        ('timezone = "America"', "IANA time zone"),
        ('timezone = "../../etc/passwd"', "IANA time zone"),
        ("board_name = 5", "text in quotes"),
        ('board_name = ""', "one line of 1 to 40 characters"),
        ('board_name = "a\\u001b[2J"', 'cannot be "a?[2J"'),
        ('board_name = "a\u200db"', "the unseen character U+200D"),
        ("idle_minutes\u00a0= 5", "There is a no-break space there."),
        ("```toml\nidle_minutes = 5\n```", "\n    ```toml\n"),
        ('[door]\ncustom_file_name = "C:\\bbs\\GAME.DAT"', "C:\\bbs\\GAME.DAT"),
        ('[theme]\nname = "pink"', "'felt', 'midnight'"),
        ('[theme]\ntable = "#12"', '"#rrggbb" or one of black'),
        ('[door]\ncustom_file_name = "X.DAT"', "door: custom_file_name and custom_file_lines must"),
        ('[door]\ncustom_file_lines = ["Shoe"]', "one of Ignore, ComPort"),
        ('[bulletin]\noutput = "a"', "a [[bulletin]] block"),
        ('[[bulletin]]\noutput = "a"\n[[bulletin]]\nrows = 3', "bulletin.2.output is missing"),
        ('[[bulletin]]\noutput = ""', "it must name a file"),
        ('[[bulletin]]\noutput = "a\\u0000"', "it must name a file"),
        ("\nboard_name = Card Door", "line 2"),
        ("board_name = “Card Door”", "straight quotes"),
        ("[ssh]\nport = 1\nport = 2\n", "line 3"),
        (b"\xef\xbb\xbf\n\n# \xe9\n", "line 3: this is not UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep brackets"),
        pytest.param("idle_minutes" + ".a" * 500 + " = 1", "cannot be a section", id="deep keys"),
        # Which of the two faults is found first depends on the Python.
        pytest.param("idle_minutes" + ".a" * 2000 + " = 1", "carddoor.toml", id="deeper keys"),
        pytest.param("#" * (LARGEST_FILE + 1), "too large", id="too large"),
    ],
)
def test_a_fault_names_the_file_the_place_and_what_is_allowed(refusal, tmp_path, content, said):
    message = refusal(content)
    assert message.startswith(str(tmp_path / "carddoor.toml"))
    assert said in message
    assert all(line.isprintable() for line in message.split("\n"))


def test_several_faults_are_listed_together_up_to_a_limit(refusal):
    assert len(refusal("idle_minutes = -1\n[ssh]\nport = -1").splitlines()) == 2
    assert len(refusal("".join(f"k{n} = 1\n" for n in range(99))).splitlines()) == MOST_FAULTS


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("CARDDOOR_SSH__PORT", "70000", "from 0 to 65535"),
        ("carddoor_idle_minutes", "", "from 0 to 1440"),
        ("CARDDOOR_SSH__TRUSTED", "10.0.0.0/8", "it must be JSON"),
        ("CARDDOOR_SSH__TRUSTED", '["home"]', "an address or a range"),
        ("CARDDOOR_BULLETIN", '[{"output": "a", "rows": 0}]', "from 1 to 100"),
        ("CARDDOOR_SSH_PORT", "22", "Did you mean CARDDOOR_SSH__PORT?"),
        ("CARDDOOR_TIME_ZONE", "UTC", "Did you mean CARDDOOR_TIMEZONE?"),
        ("CARDDOOR_SSH__COLOUR", "red", "Allowed here: host"),
    ],
)
def test_a_fault_in_the_environment_names_the_variable(refusal, monkeypatch, name, value, said):
    monkeypatch.setenv(name, value)
    message = refusal()
    assert message.startswith(name)
    assert said in message


@pytest.mark.parametrize(("name", "cause"), [("absent.toml", "No such file"), (".", "a directory")])
def test_a_named_file_must_be_readable(tmp_path, name, cause):
    with pytest.raises(Refusal, match=f"Cannot read the settings in {tmp_path}.*{cause}"):
        load_settings(Places(tmp_path, tmp_path / name))


def test_a_broken_link_is_not_taken_for_no_file(tmp_path):
    (tmp_path / "carddoor.toml").symlink_to("moved.toml")
    with pytest.raises(Refusal, match="No such file"):
        load_settings(Places(tmp_path))


def test_settings_that_we_may_not_look_for_are_not_taken_for_none(tmp_path):
    user = os.geteuid()
    tmp_path.chmod(0)
    os.seteuid(user or 65534)  # root may look anywhere
    try:
        with pytest.raises(Refusal, match=r"Cannot read the settings in .*: Permission denied"):
            load_settings(Places(tmp_path))
    finally:
        os.seteuid(user)
        tmp_path.chmod(0o700)


def test_an_unknown_home_directory():
    with pytest.raises(Refusal, match="~nightowl-nobody is nobody's home"):
        Places.choose(Path("~nightowl-nobody/cards"), None)


@pytest.fixture
def machine_zone(monkeypatch):
    def choose(name):
        monkeypatch.setenv("TZ", name)
        monkeypatch.setattr(tzlocal.unix, "_cache_tz", None)  # it asks only once

    return choose


def test_the_default_zone_is_the_machines(load, machine_zone):
    machine_zone("Asia/Tokyo")
    assert str(load().zone) == "Asia/Tokyo"


@pytest.mark.parametrize("name", ["Mars/Olympus", "CET-1CEST", "../x", "America"])
def test_an_unknown_zone_on_the_machine_matters_only_if_used(load, refusal, machine_zone, name):
    machine_zone(name)
    assert f'TZ="{name}" is not a time zone' in refusal()
    assert str(load('timezone = "UTC"').zone) == "UTC"


def test_bad_settings_create_no_database(tmp_path):
    (tmp_path / "carddoor.toml").write_text("nonsense")
    with pytest.raises(Refusal):
        Site.open(Places(tmp_path), create=True)
    assert [path.name for path in tmp_path.iterdir()] == ["carddoor.toml"]
