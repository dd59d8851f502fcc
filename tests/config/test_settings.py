import re
from ipaddress import ip_network
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from carddoor.config.loading import load_settings, sections
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.config.template import commented_file
from carddoor.games.catalog import GAMES, INSTALLED, KEY, RESERVED_NAMES, TABLE_GAMES

ON_A_NEW_BOARD = {"privacy": {"address_days": 90}}
DEFAULTS = {
    "board_name": "Card Door",
    "timezone": "",
    "minutes_per_call": 120,
    "idle_minutes": 15,
    "ssh": {
        "host": "127.0.0.1",
        "port": 2222,
        "workers": 1,
        "public_host": "",
        "public_port": 0,
        "max_nodes": 1000,
        "signup": True,
        "trusted": ["127.0.0.0/8", "::1/128"],
        "proxies": [],
        "connections_per_address": 20,
        "logins_per_address": 10,
        "signups_per_address": 10,
        "legacy_clients": False,
    },
    "tripeaks": {
        "enabled": True,
        "games_per_day": 10,
        "free_games_per_day": 9999,
        "makeup_days_per_day": 1,
        "take_back": True,
        "face_down": False,
    },
    "backhouse": {
        "enabled": True,
        "games_per_day": 5,
        "free_games_per_day": 10,
        "makeup_days_per_day": 1,
        "take_back": True,
    },
    "database": {"url": ""},
    "theme": {
        "name": "felt",
        **dict.fromkeys(["table", "card_face", "card_back", "red_suits", "black_suits"], ""),
        "adopted_by": "",
        "show_adopted": True,
        "show_calendar": True,
    },
    "duels": {"enabled": True},
    "races": {"enabled": True},
    "cup": {"enabled": True},
    "wall": {"enabled": True, "newcomer_minutes": 0},
    "rlogin": {"enabled": False, "host": "127.0.0.1", "port": 2513},
    "telnet": {"enabled": False, "host": "127.0.0.1", "port": 2323},
    "web": {"enabled": False, "host": "127.0.0.1", "port": 8222, "public_url": ""},
    "metrics": {"enabled": False, "host": "127.0.0.1", "port": 9213},
    "privacy": {"address_days": 0},
    "door": {
        "board": "bbs",
        "name": "alias",
        "accept_altered_names": False,
        "charset": "cp437",
        "suit_letters": False,
        "custom_file_name": "",
        "custom_file_lines": [],
    },
    "bulletin": [],
}
DEFAULTS |= {
    key: {
        "enabled": True,
        "games_per_day": game.games_per_day,
        "free_games_per_day": game.free_games_per_day,
        "makeup_days_per_day": 1,
        "take_back": True,
        **{option.name: option.default for option in game.options},
    }
    for key, game in GAMES.items()
    if key not in DEFAULTS
}
SAMPLE = 'board_name = "Café Noir"\n\n[ssh]\nport = 22  # privileged\nsignup = false\n'
DEFAULTS |= {key: {"enabled": True} for key in TABLE_GAMES}


def every_setting():
    for section, kind in [("", Settings), *sections().items()]:
        for name, field in kind.model_fields.items():
            if section or name not in sections():
                yield section, name, field


def test_with_no_file_every_setting_has_its_default(tmp_path):
    assert load_settings(Places(tmp_path / "absent")).model_dump(mode="json") == DEFAULTS


def test_a_section_keeps_the_defaults_that_it_does_not_name(load):
    rules = load("[backhouse]\ngames_per_day = 0").for_game("backhouse")
    assert (rules.games_per_day, rules.free_games_per_day) == (0, 10)


def test_each_game_has_a_section_and_none_can_take_the_name_of_another_setting():
    assert set(INSTALLED) <= set(sections())
    taken = {name for name in [*Settings.model_fields, *dir(Settings)] if KEY.fullmatch(name)}
    assert taken - set(INSTALLED) <= RESERVED_NAMES


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.rstrip().encode(),
        SAMPLE.replace("é ", "é\u00a0").encode(),
        SAMPLE.replace(" = ", "\t=\t").replace("\n", "  \n  ").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == load(SAMPLE)
    assert load(saved).board_name == "Café Noir"


def test_the_environment_overrides_one_key_and_leaves_the_rest(load, monkeypatch):
    monkeypatch.setenv("CARDDOOR_SSH__PORT", "2022")
    monkeypatch.setenv("CARDDOOR_SSH__TRUSTED", '["10.0.0.0/8"]')
    monkeypatch.setenv("CARDDOOR_TRIPEAKS__FACE_DOWN", "true")
    monkeypatch.setenv("CARDDOOR_BOARD_NAME", "1996")
    found = load(SAMPLE)
    assert (found.board_name, found.ssh.port, found.ssh.signup) == ("1996", 2022, False)
    assert found.ssh.trusted == (ip_network("10.0.0.0/8"),)
    assert (found.tripeaks.face_down, found.tripeaks.games_per_day) == (True, 10)


@pytest.mark.parametrize("name", ["DATA_DIR", "CONFIG", "PORT", "SERVICE_HOST", "SERVICE_PORT"])
def test_other_variables_with_our_prefix_are_left_alone(load, monkeypatch, name):
    monkeypatch.setenv(f"CARDDOOR_{name}", "tcp://192.0.2.1:22")
    assert load().model_dump(mode="json") == DEFAULTS


def test_values_are_tidied(load):
    found = load(
        'timezone = "Asia/Tokyo"\n[ssh]\ntrusted = ["192.168.1.5/24", " 192.0.2.7"]\n'
        '[theme]\ntable = " Gray "\ncard_back = "#AABBCC"\n'
        '[door]\ncustom_file_name = "X.DAT"\ncustom_file_lines = ["username", "ansi"]\n'
        '[[bulletin]]\noutput = "a.ans"\n[[bulletin]]\noutput = "b.txt"\nrows = 5\n'
    )
    assert found.zone == ZoneInfo("Asia/Tokyo")
    assert [str(each) for each in found.ssh.trusted] == ["192.168.1.0/24", "192.0.2.7/32"]
    assert (found.theme.table, found.theme.card_back) == ("grey", "#aabbcc")
    assert found.door.custom_file_lines == ("UserName", "ANSI")
    assert [(each.output.name, each.rows) for each in found.bulletin] == [
        ("a.ans", 10),
        ("b.txt", 5),
    ]


def test_a_named_file_takes_the_place_of_the_default_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("carddoor.toml").write_text("idle_minutes = 1")
    Path("door.toml").write_text("minutes_per_call = 2")
    places = Places.choose(Path(), Path("door.toml"))
    found = load_settings(places)
    assert (found.idle_minutes, found.minutes_per_call) == (15, 2)
    assert places.database == tmp_path / "carddoor.db"


def test_the_new_file_reads_as_the_defaults(load):
    assert load(commented_file()).model_dump(mode="json") == DEFAULTS | ON_A_NEW_BOARD


def test_the_new_file_uncommented_reads_as_the_defaults_and_one_bulletin(load):
    found = load(re.sub("(?m)^# ", "", commented_file())).model_dump(mode="json")
    assert [each["output"] for each in found["bulletin"]] == ["top-ten.ans"]
    assert found | {"bulletin": []} == DEFAULTS | ON_A_NEW_BOARD


def test_the_new_file_explains_every_setting():
    explained = re.findall(r"(?m)^## .*\S\n(?:# )?(\w+) = ", commented_file())
    assert explained == [name for _, name, _ in every_setting()]
