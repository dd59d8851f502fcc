from types import MappingProxyType

from carddoor.games.klondike.rules import DRAW, WASTE, Klondike
from carddoor.games.klondike.steps import NO_PROGRESS, is_stalled
from carddoor.sdk import HOME, SUITS, Move, TableauNarrator, name, plural, sentences


def _waste(position: Klondike) -> str:
    """Names the cards of the waste that the full screen fans out, starting from the top."""
    return ", on the ".join(map(name, position.waste[: -position.draw - 1 : -1]))


class KlondikeNarrator(TableauNarrator[Klondike]):
    keys = (
        "Type from and to, as in 35, w5 or 3h: columns are 1 to 7, the waste is W or 0, and home is"
        " H. 3 alone goes to its best place, and b5 brings a card back from home to column 5."
        " Ask find 3h, or column 3. Enter alone draws."
    )
    spellings = MappingProxyType({"0": WASTE, "b": HOME, **{each.lower(): each for each in SUITS}})

    def read(self, position: Klondike, typed: str) -> Move | None:
        return DRAW if typed in ("", "+", "d", "draw") else super().read(position, typed)

    def name(self, position: Klondike, move: Move) -> str:
        if move == DRAW:
            return "draw" if position.stock else "turn the waste over"
        return super().name(position, move)

    def advise(self, position: Klondike, move: Move) -> str:
        if move == DRAW:
            return f"Press Enter to {self.name(position, move)}."
        return super().advise(position, move)

    def deed(self, before: Klondike, move: Move, after: Klondike) -> str:
        if move != DRAW:
            return super().deed(before, move, after)
        if not before.stock:
            return "Turned the waste over."
        return f"Drew the {_waste(after)}. {len(after.stock)} in the stock."

    def prospect(self, position: Klondike) -> str:
        stalled = f"{NO_PROGRESS} X lets you end the game." if is_stalled(position) else None
        return sentences(super().prospect(position), stalled)

    def count(self, position: Klondike) -> str:
        return (
            f"Waste: {_waste(position) or 'empty'}. {super().count(position)}"
            f" {position.still_down} face down."
            f" {plural(len(position.stock), 'card')} in the stock, drawn {position.draw} at a time."
        )

    def cheer(self, before: Klondike, after: Klondike) -> str | None:
        if before.still_down and not after.still_down:
            return "Every card is turned"
        return super().cheer(before, after)
