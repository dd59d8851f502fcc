"""Each installed game's section of the settings, made from its spec."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, create_model

from carddoor.config.values import Section, one_of, whole_number
from carddoor.games.catalog import GAMES, TABLE_GAMES
from carddoor.sdk import AnySpec, Option
from carddoor.sdk.options import MOST_A_DAY, Value

PerDay = Annotated[int, whole_number(0, MOST_A_DAY)]


class GameSettings(Section):
    option_names: ClassVar[tuple[str, ...]] = ()

    enabled: bool = Field(True, description="Whether players are offered it. Scores are kept.")
    games_per_day: PerDay
    free_games_per_day: PerDay
    makeup_days_per_day: Annotated[int, whole_number(0, 31)] = Field(
        1, description="Missed days that a player may make up in one day: 0-31."
    )
    take_back: bool = Field(
        True, description="Whether U takes back moves that showed no hidden card, where they count."
    )

    @property
    def options(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.option_names}


class TableSettings(Section):
    enabled: bool = Field(True, description="Whether new tables can be opened.")


def _field(option: Option) -> tuple[object, object]:
    kind = bool if type(option.default) is bool else Annotated[Value, one_of(option.choices)]
    return kind, Field(option.default, description=option.description)


def _section(game: AnySpec) -> tuple[object, object]:
    scored = f"Scored games each player gets a day: 0-{MOST_A_DAY}."
    free = f"Most free games earned in a day: 0-{MOST_A_DAY}."
    fields: dict[str, Any] = {
        "games_per_day": (PerDay, Field(game.games_per_day, description=scored)),
        "free_games_per_day": (PerDay, Field(game.free_games_per_day, description=free)),
        **{option.name: _field(option) for option in game.options},
    }
    section = create_model(
        game.key, __base__=GameSettings, __doc__=f"{game.title}. {game.about}", **fields
    )
    section.option_names = tuple(option.name for option in game.options)
    return section, Field(default_factory=section.model_construct)


def with_game_sections() -> type[Section]:
    fields: dict[str, Any] = {key: _section(game) for key, game in GAMES.items()}
    for key, game in TABLE_GAMES.items():
        section = create_model(key, __base__=TableSettings, __doc__=f"{game.title}. {game.about}")
        fields[key] = section, Field(default_factory=section.model_construct)
    return create_model("GameSections", __base__=Section, **fields)
