from carddoor.features.badges.flows import after_game, show_card

__all__ = ["after_game", "show_card"]
