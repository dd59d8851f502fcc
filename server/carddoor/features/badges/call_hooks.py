"""Badges add these to a call."""

from carddoor.app.flows.scores import SHOW_CARD
from carddoor.app.flows.table import AFTER_GAME
from carddoor.features.badges import flows

HOOKS = [AFTER_GAME(flows.after_game), SHOW_CARD(flows.show_card)]
