from carddoor.games.tripeaks.rules import COLUMNS, DRAW, TriPeaks
from carddoor.sdk import RANK_NAMES, RANKS, Hint, Move, PileControls, Refusal


class TriPeaksControls(PileControls[TriPeaks]):
    hints = (Hint("A-K", "play"), Hint("←→ Space", "pick", " "), Hint("Enter", "draw", "+"))
    other_keys = frozenset([*RANKS.lower(), "0", "1", "+", "enter", "space", "left", "right"])

    _choosing: str | None = None  # a rank with several free cards, while one of them is marked
    _column = -1  # where the mark last was, so that the arrows carry on from there

    @property
    def _marked(self) -> int | None:
        return int(self.pointer) if self.pointer and self.pointer != DRAW else None

    def _mark(self, place: int, choosing: str | None) -> None:
        self.pointer, self._column, self._choosing = str(place), COLUMNS[place], choosing

    def note(self, position: TriPeaks) -> str:
        if self._marked is None:
            return "" if position.stock_left else "The stock is empty: play what you can."
        if self._choosing is None or self._marked not in position.free_from_left(self._choosing):
            return "Space plays it. Esc cancels."
        count, name = len(position.free_from_left(self._choosing)), RANK_NAMES[self._choosing]
        many = f"{name}es" if name.endswith("x") else f"{name}s"
        return f"{count} {many} are free: ← → picks, Space plays, Esc cancels."

    def press(self, position: TriPeaks, key: str) -> Move | None:
        match key:
            case "enter" if self._marked is not None:
                # If it ever played a card it would become a habit, and one that costs stock cards.
                raise Refusal("Space plays the marked card. Esc cancels, and then Enter draws.")
            case "enter" | "+":
                return DRAW
            case "space" if self.pointer:
                return self.pointer
            case "space":
                places = position.free_from_left()
                self._mark(min(places, key=lambda at: abs(COLUMNS[at] - self._column)), None)
            case "left" | "right":
                self._step(position, 1 if key == "right" else -1)
            case "1":  # so that typing 10 plays one ten
                raise Refusal("For a Ten, go on to type 0. The Ace is A.")
            case _:
                return self._rank(position, key.upper().replace("0", "T"))
        return None

    def _rank(self, position: TriPeaks, wanted: str) -> Move | None:
        if not (places := position.free_from_left(wanted)):
            raise Refusal(f"No {RANK_NAMES[wanted]} is free.")
        if len(places) == 1 or places[0] not in position.playable:
            return str(places[0])
        marked = self._marked if self._choosing == wanted else None
        self._mark(
            places[(places.index(marked) + 1) % len(places) if marked in places else 0], wanted
        )
        return None

    def _step(self, position: TriPeaks, step: int) -> None:
        alike = position.free_from_left(self._choosing)
        choosing = self._choosing if self._marked in alike else None
        places = position.free_from_left(choosing)[::step]
        onward = [place for place in places if (COLUMNS[place] - self._column) * step > 0]
        self._mark((onward or places)[0], choosing)
