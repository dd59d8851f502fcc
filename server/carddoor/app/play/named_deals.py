"""A deal as a player names it, to practise on."""

from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.sdk import AnySpec, Deal, words


def read(game: AnySpec, typed: str) -> Deal:
    """Raises Refusal."""
    if not game.numbered_deal:
        raise Refusal(f"{game.title} has no numbered deals.")
    if (number := words.number(typed.strip().removeprefix("#").replace(",", ""))) is None:
        raise Refusal(f'"{printable(typed, 20)}" is not the number of a deal.')
    return game.numbered_deal(number)
