"""The narrator tells the game in words, for text mode."""

from carddoor.sdk import Move, Narrator, Options, name, plural, series
from carddoor_golf.rules import COLUMNS, DRAW, Golf


class GolfNarrator(Narrator[Golf]):
    keys = "Type a column's number, 1 to 7, to play its last card. Enter alone draws."

    def read(self, position: Golf, typed: str) -> Move | None:
        return DRAW if typed in ("", "d", "draw") else typed if typed in COLUMNS else None

    def name(self, position: Golf, move: Move) -> str:
        return "draw" if move == DRAW else f"play the {name(position.free()[move])}"

    def advise(self, position: Golf, move: Move) -> str:
        return (
            f"{'Press Enter' if move == DRAW else f'Type {move}'} to {self.name(position, move)}."
        )

    def deed(self, before: Golf, move: Move, after: Golf) -> str:
        return f"{'Drew' if move == DRAW else 'Played'} the {name(after.top)}."

    def prospect(self, position: Golf) -> str:
        plays = [f"{move}, the {name(position.free()[move])}" for move in position.plays()]
        choice = f"Can play {series(plays, 'or')}." if plays else "No play."
        return f"The pile shows the {name(position.top)}. {choice}"

    def count(self, position: Golf) -> str:
        return f"{plural(position.cards_left, 'card')} to clear, {len(position.stock)} to draw."

    def detail(self, position: Golf, options: Options) -> list[str]:
        lines = [
            f"Column {move}, free card first: {', '.join(map(name, cards[::-1])) or 'empty'}."
            for move, cards in zip(COLUMNS, position.columns, strict=True)
        ]
        return [*lines, self.prospect(position)]

    def why_over(self, position: Golf) -> str:
        return "The stock is empty and nothing plays." if position.cards_left else "All cleared!"
