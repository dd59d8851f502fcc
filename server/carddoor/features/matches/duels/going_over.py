"""Both sides' games of one deal, side by side."""

from collections.abc import Sequence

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
    await together(ui, deal, [(side.name, side.turns[deal].game_id) for side in sides], "duel")


async def together(ui: UI, deal: int, games: Sequence[tuple[str, int | None]], of: str) -> None:
    """Steps through two games, each given as its player's name and its id if it was played."""
    plays = {
        game_id: (await ui.session.db.read(records.for_replay, game_id)).replayed()
        for _, game_id in games
        if game_id
    }
    opening = next(iter(plays.values())).rewound(0)  # stands in for a game that was never played
    first, second = (_line(name, plays.get(game_id or 0, opening)) for name, game_id in games)
    with ui.session.doing(f"Going over a {of}"):
        wanted = await _compare(ui, Comparison(opening.game, deal, (first, second)))
    if wanted:
        await dealing.retry(ui, Retry(opening.game, opening.deal))


def _line(name: str, play: AnyPlay) -> PlayedDeal:
    return PlayedDeal(capital(name), play.moves, play.positions())
