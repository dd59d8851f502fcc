"""The least shared game: two seats each play one of three cards, or fold, and the higher wins."""

from dataclasses import dataclass, replace

from carddoor.sdk import (
    RANKS,
    Area,
    Beat,
    IllegalMove,
    TableNarrator,
    TableSpec,
    conceal,
    hand_at,
    name,
    places_by,
    plate_at,
    take,
)


@dataclass(frozen=True)
class HighCard:
    hands: tuple
    played: tuple = ()

    @property
    def to_act(self):
        return (len(self.played),) if len(self.played) < 2 else ()

    @property
    def points(self):
        heights = [0 if move == "fold" else RANKS.index(move[0]) + 1 for move in self.played]
        return (*heights, 0, 0)[:2]

    @property
    def places(self):
        return None if self.to_act else places_by(self.points)

    def legal_moves(self, seat):
        return [*self.hands[seat], "fold"] if seat in self.to_act else []

    def after(self, seat, move):
        if seat not in self.to_act:
            raise IllegalMove("It is not your turn.")
        hands = list(self.hands)
        if move != "fold":
            _, hands[seat] = take(hands[seat], move, 1)
        return replace(self, hands=tuple(hands), played=(*self.played, move))

    def seen_by(self, seat):
        return replace(self, hands=conceal(self.hands, seat))


class HighCardNarrator(TableNarrator):
    def opening(self, position, party):
        return "The higher card wins."

    def deed(self, before, seat, after, party):
        move = after.played[-1]
        words = party.does(seat, "fold") if move == "fold" else party.does(seat, "play")
        return [Beat(f"{words}." if move == "fold" else f"{words} the {name(move)}.")]

    def request(self, position, party):
        return "Play a card."

    def detail(self, position, party):
        return []


def draw(look, scene):
    x, y, columns, rows = look.area
    plates = (plate_at(look, Area(x, y + seat, 30, 1), scene, seat, "") for seat in (0, 1))
    return [*plates, *hand_at(look, Area(x, y + 2, columns, rows - 2), scene, 3)]


def first_card(position, seat, random):
    return position.legal_moves(seat)[0]


HIGH_CARD = TableSpec(
    key="highcard",
    title="High card",
    about="The higher card wins.",
    help=("Play your highest card.",),
    seats=2,
    start=lambda deal, sheet, options: HighCard((deal[:3], deal[3:6])),
    draw=draw,
    narrator=HighCardNarrator(),
    house={"steady": first_card},
)
