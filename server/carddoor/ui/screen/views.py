"""Each game's view, by its key."""

from carddoor.games.catalog import BACKHOUSE, TRIPEAKS
from carddoor.ui.screen import backhouse_view, tripeaks_view

VIEWS = {TRIPEAKS.key: tripeaks_view.VIEW, BACKHOUSE.key: backhouse_view.VIEW}
