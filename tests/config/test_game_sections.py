import pytest

from carddoor.config.games import GameSettings
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.sdk import Option
from carddoor.sdk.options import check_settings


def keys(games):
    return [game.key for game in games]


def test_a_games_options_come_as_a_dict(load):
    found = load("[tripeaks]\nface_down = true")
    assert found.for_game("tripeaks").options == {"face_down": True}
    assert found.for_game("backhouse").options == {}


def test_no_name_means_the_original_two_and_all_means_all(load):
    found = load()
    assert keys(found.games) == keys(found.games_named("all")) == list(GAMES)
    assert keys(found.games_named(None)) == ["tripeaks", "backhouse"]


def test_a_game_that_is_off_is_not_offered(load):
    found = load("[tripeaks]\nenabled = false")
    assert keys(found.games) == keys(found.games_named("all")) == list(GAMES)[1:]
    assert keys(found.games_named(None)) == ["backhouse"]
    with pytest.raises(Refusal, match="TriPeaks is turned off"):
        found.games_named("tripeaks")
    with pytest.raises(Refusal, match="Every game is turned off"):
        load("".join(f"[{key}]\nenabled = false\n" for key in GAMES)).games_named(None)


@pytest.mark.parametrize("keys", ["", "jokers = 2", "enabled = false", "games_per_day=1\nrows=7"])
def test_the_section_of_a_game_that_has_gone_is_a_warning(load, tmp_path, keys):
    found = load(f'[pyramid]\n{keys}\n[[bulletin]]\noutput = "a.ans"\ngame = "pyramid"')
    assert found.warnings == [
        f'{tmp_path}/carddoor.toml: [pyramid] is ignored, since the game "pyramid" is not'
        " installed."
    ]


def test_so_is_its_variable(load, monkeypatch):
    monkeypatch.setenv("CARDDOOR_PEAK__MAKEUP_DAYS_PER_DAY", "3")
    (warning,) = load().warnings
    assert warning.startswith("CARDDOOR_PEAK__MAKEUP_DAYS_PER_DAY is ignored")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("[tripeak]\ngames_per_day = 1", "Did you mean tripeaks?"),
        ("[server]\nport = 22", "server is not a setting"),
        ("pyramid = 1", "pyramid is not a setting"),
        ('[[bulletin]]\noutput = "a"\ngame = "tripeak"', "one of tripeaks, backhouse"),
    ],
)
def test_a_typo_is_not_taken_for_a_game_that_has_gone(refusal, content, said):
    assert said in refusal(content)


def test_an_option_cannot_hide_what_a_section_has_already():
    for name in {*GameSettings.model_fields, *dir(GameSettings)}:
        with pytest.raises(ValueError, match="cannot be called"):
            check_settings([Option(name, False, "Trouble.")])


@pytest.mark.parametrize(
    ("options", "allowance", "said"),
    [
        ([], -1, "from 0 to 65534"),
        ([Option("draw", 1, "Cards a turn.")], 5, "among choices"),
        ([Option("draw", 2, "Cards a turn.", (1, 3))], 5, "among choices"),
        ([Option("wrap", False, "")], 5, "needs a description"),
        ([Option("wrap", False, "Round the corner.")] * 2, 5, "two options"),
    ],
)
def test_settings_that_no_section_can_hold_are_refused(options, allowance, said):
    with pytest.raises(ValueError, match=said):
        check_settings(options, allowance)
