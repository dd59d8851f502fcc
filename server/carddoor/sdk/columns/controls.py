"""A source, then a target: by two keys, by two clicks, or by a drag."""

from collections.abc import Mapping
from typing import ClassVar

from carddoor.errors import Refusal
from carddoor.games.cards import name
from carddoor.games.rules import Move
from carddoor.sdk.columns.tableau import HOME, Carry, T
from carddoor.sdk.controls import Controls

UNDECIDED = "_"  # the target of the pointer, while only a source is marked

_STEPS = {"left": -1, "down": -1, "right": 1, "up": 1}


class TableauControls(Controls[T]):
    """A game names its places' keys. `other_keys` has those, the digits, arrows and Space."""

    places: ClassVar[Mapping[str, str]]  # by key, from left to right

    _choices: tuple[Carry, ...] = ()  # what two places could mean, while the player is asked
    _pressed: str | None = None  # what the mouse went down on

    @property
    def _marked(self) -> Carry | None:
        return Carry.read(self.pointer or "")

    @property
    def _source(self) -> str | None:
        marked = self._marked
        return marked.source if marked and marked.target == UNDECIDED else None

    @property
    def _is_asking(self) -> bool:
        return self._marked in self._choices

    def obvious(self, position: T) -> Carry | None:
        """What Space does with nothing marked."""
        return next((Carry(source, HOME) for source, _ in position.homeward()), None)

    def note(self, position: T) -> str:
        if self._is_asking:
            if (most := self._choices[-1].cards) > 1:
                return f"How many cards? 1 to {most}, or Space for those marked."
            cards = (name(position.pile(carry.source)[-1]) for carry in self._choices)
            return "1 for the {}, or 2 for the {}.".format(*cards)
        if self._source == HOME:
            return "Back from home to which column?"
        if self._source:
            return "Where to? The same key or Space picks the best place."
        return "This game is won. F finishes it." if position.finish() else ""

    def press(self, position: T, key: str) -> Move | None:
        source, self._pressed = self._source, None
        if self._is_asking:
            return self._answer(key)
        self._choices = ()
        if key in _STEPS:
            return self._step(position, _STEPS[key])
        if key == "space" and not self.pointer:
            return carry.move if (carry := self.obvious(position)) else self._step(position, 1)
        if key == "space":
            return self._best(position, source) if source else self.pointer
        if not (place := self.places.get(key)):
            raise Refusal(f"There is no column {key}.")
        if source == place:
            return self._best(position, source)
        return self._carry(position, source, place) if source else self._mark(position, place)

    def click(self, position: T, target: str) -> Move | None:
        """The button going down marks a card, or else names the target for one that is marked."""
        source, (place, cards) = self._source, _pointed_at(position, target)
        self._choices, self._pressed = (), None
        if source and source != place:
            return self._carry(position, source, place)
        if target.endswith(":"):  # the felt below a column
            self.pointer = None
            return None
        if place == HOME:
            raise Refusal("Pick a card to send home. A click on it is enough.")
        self.pointer = None
        if cards > max(1, len(position.run(place))):
            raise Refusal("That card cannot move until those on it have gone.")
        self._mark(position, place, cards)
        self._pressed = target
        return None

    def release(self, position: T, target: str) -> Move | None:
        pressed, self._pressed = self._pressed, None
        if not (pressed and self._source):
            return None
        source, cards = _pointed_at(position, pressed)
        if target == pressed:
            return self._best(position, source, cards)
        if (place := target.partition(":")[0]) in ("", source):
            self.pointer = None  # or the next card to be picked up would be taken as its target
            return None
        return self._carry(position, source, place, cards)

    def _mark(self, position: T, place: str, cards: int = 0) -> Move | None:
        self.pointer = None
        if place != HOME and not position.run(place):
            raise Refusal(f"There is no card in {position.called(place)}.")
        cards = cards or (1 if place == HOME else len(position.run(place)))
        self.pointer = Carry(place, UNDECIDED, cards).move
        return None

    def _step(self, position: T, step: int) -> Move | None:
        """Mark the next source that has somewhere to go."""
        places = [place for place in self.places.values() if place != HOME][::step]
        at = places.index(self._source) + 1 if self._source in places else 0
        if not (place := next(filter(position.best_carry, places[at:] + places[:at]), None)):
            raise Refusal("No card can move.")
        return self._mark(position, place)

    def _best(self, position: T, source: str, cards: int | None = None) -> Move:
        self.pointer = None
        return position.meant(source, None, cards)[0].move

    def _carry(
        self, position: T, source: str, target: str, cards: int | None = None
    ) -> Move | None:
        self.pointer = None
        *others, longest = carries = position.meant(source, target, cards)
        if not others:
            return longest.move
        self._choices, self.pointer = tuple(carries), longest.move
        return None

    def _answer(self, key: str) -> Move | None:
        choices = self._choices
        at = [carry.move for carry in choices].index(self.pointer or "")
        if key in _STEPS:
            self.pointer = choices[(at + _STEPS[key]) % len(choices)].move
            return None
        if key != "space" and not (key.isdecimal() and 1 <= int(key) <= len(choices)):
            raise Refusal(f"Answer 1 to {len(choices)}, or Space. Esc cancels.")
        self._choices = ()
        return choices[at if key == "space" else int(key) - 1].move


def _pointed_at(position: T, target: str) -> tuple[str, int]:
    """The place, and how many cards there are from the one pointed at to the top."""
    place, _, index = target.partition(":")
    if not index:
        return place, 1
    return place, max(1, position.face_down(place) + len(position.pile(place)) - int(index))
