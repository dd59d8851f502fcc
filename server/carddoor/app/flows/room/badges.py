from carddoor.features.badges.flows import after_game, show_card
from carddoor.features.badges.flows import after_match as after_duel

__all__ = ["after_duel", "after_game", "show_card"]
