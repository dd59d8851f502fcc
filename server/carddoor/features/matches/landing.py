"""The link to a match, `/j/CODE`, which opens what `ssh -t HOST join CODE` does."""

from carddoor.app.landings import Landing
from carddoor.domain.transaction import Transaction
from carddoor.features.matches import codes


def find(tx: Transaction, code: str, visitor: str) -> Landing:
    match = codes.find(tx, code, visitor)
    what = f"{match.game_title} {match.kind}"
    title = f"Join {match.seats[0].name}'s {what}" if match.seats else f"Join the {what}"
    return Landing(f"join {code}", title, f"You are invited to play at {tx.settings.board_name}.")
