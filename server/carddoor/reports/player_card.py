"""A player's card in words, for the screen and for text mode."""

from carddoor.domain.scores.player_card import AtGame, PlayerCard


def since(card: PlayerCard) -> str:
    return f"Here since {card.joined_on:%B %Y}"


def badge_count(card: PlayerCard) -> str:
    return f"{len(card.badges)} of {len(card.badges) + len(card.to_earn)}"


def figures(at: AtGame) -> list[tuple[str, str]]:
    own, rating = at.records, at.rating
    found = [
        ("This month", f"rank {at.rank:,}" if at.rank else "no rank"),
        ("Won", f"{own.won:,} of {own.played:,}"),
        (f"Best {at.game.unit}", f"{own.best_game:,}"),
        ("Best day", f"{own.best_day[0] if own.best_day else 0:,}"),
        ("Best month", f"{own.best_season[0] if own.best_season else 0:,}"),
        ("Daily streak", f"{own.streak:,}"),
    ]
    if at.game.duels == "rated":
        points = f"{rating.points:,}{'?' * rating.provisional}" if rating else "none"
        found.insert(1, ("Rating", points))
    return found
