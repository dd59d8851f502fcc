"""These are the answers by which the daily deal joins a stored board."""

from carddoor.domain.admin.holdings import PLAYER_DATA, PlayerData
from carddoor.domain.play.sealing import SEALED_DAYS, SEALS
from carddoor.domain.play.seating import DEALERS
from carddoor.domain.scores.results import GAME_ENDED
from carddoor.features.daily import dealing, seal, sheets
from carddoor.reports.sheet import SHEETS
from carddoor.store.schema import Mode

HOOKS = [
    DEALERS((Mode.DAILY, dealing.deal)),
    GAME_ENDED(dealing.ended),
    SHEETS(sheets.KIND),
    PLAYER_DATA(PlayerData(why_not_retire=[seal.why_not_retire])),
    SEALS(seal.of_game),
    SEALED_DAYS(seal.of_day),
]
