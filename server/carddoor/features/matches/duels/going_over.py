"""Both sides' games of one deal, side by side."""

from carddoor.app.flows import dealing
from carddoor.app.flows.replays import Retry
from carddoor.app.port import UI
from carddoor.domain.play import records
from carddoor.features.matches.duels.compared import Comparison, PlayedDeal, compare
from carddoor.features.matches.duels.comparison import ComparisonPage
from carddoor.features.matches.duels.duel import Duel
from carddoor.features.matches.following import capital
from carddoor.games.rules import AnyPlay
from carddoor.ui.either import in_either_mode, showing

_compare = in_either_mode(showing(ComparisonPage), compare)


async def side_by_side(ui: UI, duel: Duel, near: int, deal: int) -> None:
    sides = duel.seats[near], duel.seats[1 - near]
    plays = {
        side.name: (await ui.session.db.read(records.for_replay, game_id)).replayed()
        for side in sides
        if (game_id := side.turns[deal].game_id)
    }
    opening = next(iter(plays.values())).rewound(0)  # stands in for a game that was never played
    first, second = (_line(side.name, plays.get(side.name, opening)) for side in sides)
    with ui.session.doing("Going over a duel"):
        wanted = await _compare(ui, Comparison(opening.game, deal, (first, second)))
    if wanted:
        await dealing.retry(ui, Retry(opening.game, opening.deal))


def _line(name: str, play: AnyPlay) -> PlayedDeal:
    return PlayedDeal(capital(name), play.moves, play.positions())
