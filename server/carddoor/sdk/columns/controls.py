"""A move in a game of columns is a source and then a target, by keys, clicks or a drag."""

from collections.abc import Mapping
from typing import ClassVar

from carddoor.errors import Refusal
from carddoor.games.cards import name
from carddoor.games.rules import Move
from carddoor.sdk.columns.tableau import HOME, Carry, T
from carddoor.sdk.controls import Controls

UNDECIDED = "_"  # the target of the pointer, while only a source is marked
CAPTION = "*"  # follows a place's name, for a click that does what the place's key does

_STEPS = {"left": -1, "down": -1, "right": 1, "up": 1}


class TableauControls(Controls[T]):
    """A game names its places' keys. `other_keys` has those, the digits, arrows and Space."""

    places: ClassVar[Mapping[str, str]]  # by key, from left to right

    _choices: tuple[Carry, ...] = ()  # what two places could mean, while the player is asked
    _pressed: str | None = None  # what the mouse went down on
    _is_browsing = False  # the arrows marked the source, and it has yet to be chosen
    _aim: tuple[Move, str] = ("", "")  # the move that the arrows last aimed, and its source

    @property
    def _marked(self) -> Carry | None:
        return Carry.read(self.pointer or "")

    @property
    def _source(self) -> str | None:
        if self.pointer == self._aim[0]:
            return self._aim[1]
        marked = self._marked
        return marked.source if marked and marked.target == UNDECIDED else None

    @property
    def _target(self) -> str | None:
        marked = self._marked
        return marked.target if marked and marked.target != UNDECIDED else None

    @property
    def _is_asking(self) -> bool:
        return self._marked in self._choices

    def obvious(self, position: T) -> Carry | None:
        """Returns the move that Space makes when nothing is marked."""
        return next((Carry(source, HOME) for source, _ in position.homeward()), None)

    def note(self, position: T) -> str:
        if self._is_asking:
            if (most := self._choices[-1].cards) > 1:
                return f"How many cards? 1 to {most}, or Space for those marked."
            cards = (name(position.pile(carry.source)[-1]) for carry in self._choices)
            return "1 for the {}, or 2 for the {}.".format(*cards)
        if not (source := self._source):
            return "This game is won. F finishes it." if position.finish() else ""
        if target := self._target:
            return f"Space moves it {'' if target == HOME else 'to '}{position.called(target)}."
        if self._pressed:
            return ""
        if self._is_browsing:
            return "← → for another card, or Space to pick this up."
        if source == HOME:
            return "Back from home to which column?"
        return "Where to? ← → show where it can go, and Space picks the best place."

    def press(self, position: T, key: str) -> Move | None:
        source, self._pressed = self._source, None
        if self._is_asking:
            return self._answer(key)
        self._choices = ()
        if key in _STEPS:
            if source and not self._is_browsing:
                return self._step_among_targets(position, source, _STEPS[key])
            return self._step_among_sources(position, _STEPS[key])
        if key == "space":
            return self._space(position, source)
        if not (place := self.places.get(key)):
            raise Refusal(f"There is no column {key}.")
        return self._name(position, place)

    def click(self, position: T, target: str) -> Move | None:
        """The button going down marks a card, or else names the target for one that is marked."""
        place, cards = position.pointed_at(target)
        answers = [each for each in self._choices * self._is_asking if each.source == place]
        source, self._choices, self._pressed = self._source, (), None
        if answer := next((each for each in answers if each.cards == cards), None):
            return answer.move
        if target.endswith(CAPTION):
            return self._name(position, place)
        if source and source != place:
            return self._carry(position, source, place)
        self.pointer = None
        if target.endswith(":"):  # the felt below a column
            return None
        if place == HOME:
            raise Refusal("Pick a card to send home. A click on it is enough.")
        if cards > max(1, len(position.run(place))):
            raise Refusal("That card cannot move until those on it have gone.")
        self._mark(position, place, cards)
        self._pressed = target
        return None

    def release(self, position: T, target: str) -> Move | None:
        pressed, self._pressed = self._pressed, None
        if not (pressed and self._source):
            return None
        source, cards = position.pointed_at(pressed)
        if target == pressed:
            return self._best(position, source, cards)
        if (place := target.partition(":")[0]) in ("", source):
            self.pointer = None  # or the next card to be picked up would be taken as its target
            return None
        return self._carry(position, source, place, cards)

    def _name(self, position: T, place: str) -> Move | None:
        """Takes a place as the source, or as the target if there is a source already."""
        if (source := self._source) == place:
            return self._best(position, place)
        return self._carry(position, source, place) if source else self._mark(position, place)

    def _space(self, position: T, source: str | None) -> Move | None:
        if not self.pointer:
            carry = self.obvious(position)
            return carry.move if carry else self._step_among_sources(position, 1)
        if not source:  # a hint has marked the whole move
            return self.pointer
        if target := self._target:
            return self._carry(position, source, target)
        if self._is_browsing and len(self._targets(position, source)) > 1:
            self._is_browsing = False
            return None
        return self._best(position, source)

    def _mark(self, position: T, place: str, cards: int = 0) -> Move | None:
        self.pointer, self._is_browsing = None, False
        if place != HOME and not position.run(place):
            raise Refusal(f"There is no card in {position.called(place)}.")
        cards = cards or (1 if place == HOME else len(position.run(place)))
        self.pointer = Carry(place, UNDECIDED, cards).move
        return None

    def _step_among_sources(self, position: T, step: int) -> Move | None:
        """Marks the next source that has somewhere to go."""
        places = [place for place in self.places.values() if place != HOME]
        if not (place := next(filter(position.best_carry, _after(self._source, places, step)), "")):
            raise Refusal("No card can move.")
        self._mark(position, place)
        self._is_browsing = True
        return None

    def _step_among_targets(self, position: T, source: str, step: int) -> Move | None:
        """Aims the chosen source at the next place that will take it."""
        targets = self._targets(position, source)
        places = _after(
            self._target or source, [*dict.fromkeys([*self.places.values(), HOME])], step
        )
        if not (target := next((place for place in places if place in targets), None)):
            self.pointer = None
            raise Refusal(f"Nothing from {position.called(source)} has anywhere to go.")
        self.pointer = targets[target].move
        self._aim = self.pointer, source
        return None

    def _targets(self, position: T, source: str) -> dict[str, Carry]:
        """Leaves out all but the first of the empty cells, since one is as good as another."""
        found = position.destinations(source)
        cells = [place for place in found if place != HOME and not place.isdecimal()]
        return {place: carry for place, carry in found.items() if place not in cells[1:]}

    def _best(self, position: T, source: str, cards: int | None = None) -> Move:
        self.pointer, self._aim = None, ("", "")
        return position.meant(source, None, cards)[0].move

    def _carry(
        self, position: T, source: str, target: str, cards: int | None = None
    ) -> Move | None:
        self.pointer, self._aim = None, ("", "")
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


def _after(place: str | None, places: list[str], step: int) -> list[str]:
    """Lists the places in the direction of `step`, going round from the one after `place`."""
    places = places[::step]
    at = places.index(place) + 1 if place in places else 0
    return places[at:] + places[:at]
