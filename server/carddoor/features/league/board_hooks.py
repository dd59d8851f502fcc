"""The league adds a kind of score table to a board."""

from carddoor.features.league import sheets
from carddoor.reports.sheet import SHEETS

HOOKS = [SHEETS(sheets.KIND)]
