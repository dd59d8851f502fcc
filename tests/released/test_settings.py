"""Each setting's name, default and environment variable, and the values that it takes."""

import json

import pytest
from click.testing import CliRunner

import cardsysop.cli
from tests.released.programs import Sysop, lost

# A setting's default, then other values that it takes.
SETTINGS = {
    "board_name": ["Card Door", "x" * 40, "Night Owl Cards"],
    "timezone": ["", "Europe/London"],
    "minutes_per_call": [120, 0, 1440],
    "idle_minutes": [15, 0, 1440],
    "ssh.host": ["127.0.0.1", "::", "0.0.0.0"],
    "ssh.port": [2222, 0, 65535],
    "ssh.workers": [1, 64],
    "ssh.public_host": ["", "cards.example.org"],
    "ssh.public_port": [0, 22],
    "ssh.max_nodes": [1000, 1],
    "ssh.signup": [True, False],
    "ssh.trusted": [["127.0.0.0/8", "::1/128"], [], ["10.0.0.0/8"]],
    "ssh.connections_per_address": [20, 3],
    "ssh.logins_per_address": [10, 2],
    "ssh.signups_per_address": [10, 1],
    "ssh.legacy_clients": [False, True],
    "tripeaks.games_per_day": [10, 0, 65534],
    "tripeaks.free_games_per_day": [9999, 0, 65534],
    "tripeaks.makeup_days_per_day": [1, 0, 31],
    "tripeaks.face_down": [False, True],
    "backhouse.games_per_day": [5, 0, 65534],
    "backhouse.free_games_per_day": [10, 0, 65534],
    "backhouse.makeup_days_per_day": [1, 0, 31],
    "theme.name": ["felt", "midnight", "claret", "slate", "white"],
    "theme.table": ["", "black", "red", "green", "#102030"],
    "theme.card_face": ["", "grey", "yellow", "white"],
    "theme.card_back": ["", "brown", "cyan", "blue"],
    "theme.red_suits": ["", "magenta"],
    "theme.black_suits": ["", "#000010"],
    "theme.adopted_by": ["", "The Harbour"],
    "theme.show_adopted": [True, False],
    "theme.show_calendar": [True, False],
    "door.board": ["bbs", "harbour"],
    "door.name": ["alias", "real"],
    "door.charset": ["cp437", "utf8", "ascii"],
    "door.suit_letters": [False, True],
    "door.custom_file_name": ["", "GAME.DAT"],
    "door.custom_file_lines": [[], ["UserName", "Ignore", "Alias", "MinutesLeft", "ANSI", "Node"]],
}
BULLETIN = {
    "output": "...",
    "game": None,
    "kind": "top-ten",
    "format": None,
    "title": "",
    "rows": 10,
}


def nested(values):
    settings = {}
    for name, value in values.items():
        section, _, key = name.rpartition(".")
        (settings.setdefault(section, {}) if section else settings)[key] = value
    return settings


@pytest.fixture
def sysop(tmp_path):
    return Sysop(tmp_path)


def test_defaults(sysop):
    defaults = nested({name: values[0] for name, values in SETTINGS.items()})
    assert lost(defaults | {"bulletin": []}, sysop.json("config")) == []


@pytest.mark.parametrize("turn", range(1, 5))
def test_each_is_read_from_the_file_and_from_its_variable_which_wins(sysop, tmp_path, turn):
    def write(values):
        lines = [f"{name} = {json.dumps(value)}\n" for name, value in values.items()]
        (tmp_path / "carddoor.toml").write_text("".join(lines))

    chosen = {name: values[min(turn, len(values) - 1)] for name, values in SETTINGS.items()}
    write(chosen)
    assert lost(nested(chosen), sysop.json("config")) == []

    write({name: values[0] for name, values in SETTINGS.items()})
    environment = {
        f"CARDDOOR_{name.upper().replace('.', '__')}": v if isinstance(v, str) else json.dumps(v)
        for name, v in chosen.items()
    }
    assert lost(nested(chosen), sysop.json("config", env=environment)) == []


def test_bulletin_blocks_are_written_beside_the_settings(released_board, tmp_path):
    full = {"game": "backhouse", "kind": "all-time", "format": "json", "title": "Best", "rows": 100}
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in full.items())
    settings = tmp_path / "other.toml"
    settings.write_text(f'[[bulletin]]\noutput = "top.json"\n[[bulletin]]\noutput = "best"\n{keys}')
    sysop = released_board.sysop
    assert lost([BULLETIN, full], sysop.json(f"config --config '{settings}'")["bulletin"]) == []

    sysop.run(f"bulletin --config '{settings}'")
    for name, games in (("top.json", ["tripeaks", "backhouse"]), ("best", ["backhouse"])):
        tables = json.loads((tmp_path / name).read_text())["tables"]
        assert [table["game"] for table in tables] == games

    listed = {"CARDDOOR_BULLETIN": json.dumps([full | {"output": "best"}])}
    assert lost([full], sysop.json("config", env=listed)["bulletin"]) == []


def test_where_the_settings_are(tmp_path):
    default = tmp_path / ".local/share/carddoor"
    for folder in (default, tmp_path / "named"):
        folder.mkdir(parents=True)
        (folder / "carddoor.toml").write_text(f'board_name = "{folder.name}"')
    named, file = str(tmp_path / "named"), str(tmp_path / "named/carddoor.toml")
    for name, arguments, environment in (
        ("carddoor", ["config"], {}),
        ("named", ["config"], {"CARDDOOR_DATA_DIR": named}),
        ("named", ["config"], {"CARDDOOR_CONFIG": file}),
        ("named", ["config", "--data-dir", named], {"CARDDOOR_DATA_DIR": str(default)}),
        ("named", ["--config", file, "config"], {}),
    ):
        home = {"HOME": str(tmp_path), "XDG_DATA_HOME": None}
        result = CliRunner().invoke(
            cardsysop.cli.main, [*arguments, "--json"], env=home | environment
        )
        assert json.loads(result.stdout)["board_name"] == name
