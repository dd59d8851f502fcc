"""The usual advice at Hearts, as a player that decides in a microsecond or two.

The sharp house plays thousands of hands out with it for one move, so a set of cards is an integer
here, with a bit for each card. Within a suit, a higher card has a higher bit.
"""

from collections.abc import Iterable
from typing import NamedTuple

from carddoor.games.hearts import rules
from carddoor.games.hearts.rules import JACK_POINTS, MOON, ORDER, Hearts
from carddoor.sdk import Card

BIT = {card: 1 << at for card, at in ORDER.items()}
CARD = {bit: card for card, bit in BIT.items()}
CLUBS, DIAMONDS, SPADES, HEARTS = SUITS = tuple(0x1FFF << 13 * at for at in range(4))
SUIT_OF = {bit: suit for bit in CARD for suit in SUITS if bit & suit}
EVERY_CARD = sum(SUITS)
QUEEN, JACK, FIRST_LEAD = BIT[rules.QUEEN], BIT[rules.JACK], BIT[rules.FIRST_LEAD]
PENALTIES, OVER_QUEEN, UNDER_QUEEN = HEARTS | QUEEN, BIT["AS"] | BIT["KS"], SPADES & (QUEEN - 1)
_ALARMING = 3  # penalty cards in one seat's tricks, while no other seat has a point


def bits(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(cards: int) -> list[int]:
    return [bit for bit in CARD if bit & cards]


def highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


class Situation(NamedTuple):
    """What every seat knows of a hand in play."""

    seat: int  # whose turn it is
    live: int  # the cards not yet played
    won: tuple[int, ...]
    jack: int  # its bit if it counts, or else 0
    trick: int = 0
    best: int = 0  # the card that is winning the trick
    winner: int = 0

    @classmethod
    def of(cls, position: Hearts) -> "Situation":
        trick = position.trick or rules.Trick(0)
        played = bits(card for past in (*position.tricks, trick) for card in past.cards)
        won = tuple(map(bits, position.won))
        situation = cls(position.to_act[0], EVERY_CARD ^ played, won, JACK * position.jack)
        if not trick.cards:
            return situation
        best = BIT[dict(trick.plays)[trick.winner]]
        return situation._replace(trick=bits(trick.cards), best=best, winner=trick.winner)


def threat(won: Iterable[int]) -> int | None:
    """Finds a seat that has every point so far, and enough of them to be going for the moon."""
    takers = [(seat, cards) for seat, cards in enumerate(won) if cards & PENALTIES]
    if len(takers) == 1 and (takers[0][1] & PENALTIES).bit_count() >= _ALARMING:
        return takers[0][0]
    return None


def choose(hand: int, live: int, trick: int, best: int, jack: int) -> int:
    """Gives the card that keeps a seat out of trouble."""
    if not trick:
        return _lead(hand, live, jack)
    if not (following := hand & SUIT_OF[best]):
        return _discard(hand, live, jack)
    if following & QUEEN and best > QUEEN:
        return QUEEN
    is_last = trick.bit_count() == 3
    if jack & (trick | following):
        if jack & trick and following > best:
            return highest(following)
        if jack & following and jack > best and (is_last or not live & ~hand & DIAMONDS & -jack):
            return jack
    following = following & ~(QUEEN | jack) or following
    if (is_last and not trick & PENALTIES) or trick & FIRST_LEAD:
        return highest(following)  # the trick is harmless, so a high card can go
    if under := following & (best - 1):
        return highest(under)
    return highest(following) if is_last else following & -following


def _lead(hand: int, live: int, jack: int) -> int:
    if hand & FIRST_LEAD:
        return FIRST_LEAD
    out = live ^ hand
    if out & QUEEN and hand & UNDER_QUEEN and not hand & OVER_QUEEN:
        return highest(hand & UNDER_QUEEN)  # to drive out the Queen
    least, choice, allowed = 999, 0, leadable(hand, live)
    for suit in SUITS:
        if cards := allowed & suit:
            low, others = cards & -cards, out & suit
            risk = 3 * (others & (low - 1)).bit_count() + cards.bit_count()
            if others < low:  # nobody can beat it
                risk += 30 if others else 60
            if suit == SPADES and live & QUEEN and cards & (QUEEN | OVER_QUEEN):
                risk += 12 if low < QUEEN else 50
            if risk + 20 * (low == jack) < least:
                least, choice = risk, low
    return choice


def leadable(hand: int, live: int) -> int:
    return (hand & ~HEARTS or hand) if live & HEARTS == HEARTS else hand


def discardable(hand: int) -> int:
    return (hand & ~PENALTIES or hand) if hand.bit_count() == 13 else hand


def _discard(hand: int, live: int, jack: int) -> int:
    allowed = discardable(hand)
    if allowed & QUEEN:
        return QUEEN
    if live & QUEEN and allowed & OVER_QUEEN:
        return highest(allowed & OVER_QUEEN)
    allowed = allowed & ~jack or allowed
    most, choice, out = -99, 0, live ^ hand
    for suit in SUITS:
        if cards := allowed & suit:
            # A suit is a danger if even its lowest card is hard to get under another.
            danger = (out & suit & ((cards & -cards) - 1)).bit_count() + 3 * (suit == HEARTS)
            danger += (out & suit & (highest(cards) - 1)).bit_count() - cards.bit_count()
            if danger > most:
                most, choice = danger, cards
    if choice & HEARTS and (live & HEARTS).bit_count() > 10:
        choice = choice ^ highest(choice) or choice  # the best heart is kept, against a moon
    return highest(choice)


def spoil(hand: int, live: int, trick: int, best: int, is_winning: bool) -> int:
    """Gives a card that may stop a moon, or 0. `is_winning` says that its seeker has the trick."""
    out = live ^ hand
    if not trick:
        hearts = leadable(hand, live) & HEARTS
        return highest(hearts) if hearts > out & HEARTS else 0
    if following := hand & SUIT_OF[best]:
        top, is_dear = highest(following & ~QUEEN or following), (live & HEARTS).bit_count() > 5
        if top > best and trick & PENALTIES and not (trick & QUEEN and is_dear):
            return top
        # High cards are kept for as long as they may stop the moon.
        return following & -following if is_winning and not following & QUEEN else 0
    # Points are kept from the seeker, and given to anyone else.
    spare = (hand & ~HEARTS or hand) if is_winning else hand & HEARTS
    return spare & QUEEN or spare & -spare


def grab(hand: int, live: int, trick: int, best: int) -> int:
    """Gives the card for a seat that means to take every point."""
    if hand & FIRST_LEAD:
        return FIRST_LEAD
    if trick and (following := hand & SUIT_OF[best]):
        is_wanted = following > best and not trick & FIRST_LEAD
        return highest(following) if is_wanted else following & -following
    out, allowed = live ^ hand, discardable(hand) if trick else leadable(hand, live)
    if trick:
        spare = allowed & ~PENALTIES or allowed
        lows = [cards & -cards for suit in SUITS if (cards := spare & suit)]
        return max(lows, key=lambda low: (out & SUIT_OF[low] & -low).bit_count())
    tops = [highest(cards) for suit in SUITS if (cards := allowed & suit)]
    return min(tops, key=lambda top: (out & SUIT_OF[top] & -top).bit_count())


def play_out(situation: Situation, hands: list[int], own: int, first: int, shoots: bool) -> float:
    """Plays a hand to its end, and gives the points of seat `own` less the others' mean.

    The next card is `first`, unless that is 0. `hands` are used up.
    """
    seat, live, taken, jack, trick, best, winner = situation
    won, seeker, counting = list(taken), threat(taken), PENALTIES | jack
    while (live | trick) & counting:
        for _ in range(4 - trick.bit_count()):
            hand = hands[seat]
            if first:
                card, first = first, 0
            elif shoots and seat == own:
                card = grab(hand, live, trick, best)
            elif seeker is None or seeker == seat:
                card = choose(hand, live, trick, best, jack)
            else:
                card = spoil(hand, live, trick, best, winner == seeker)
                card = card or choose(hand, live, trick, best, jack)
            if not trick or (card > best and card & SUIT_OF[best]):
                best, winner = card, seat
            hands[seat], live, trick, seat = hand ^ card, live ^ card, trick | card, (seat + 1) % 4
        if trick & counting:
            won[winner] |= trick
            seeker, shoots = threat(won), shoots and (winner == own or not trick & PENALTIES)
        seat, trick = winner, 0
    points = [(cards & HEARTS).bit_count() + 13 * bool(cards & QUEEN) for cards in won]
    if MOON in points:
        points = [MOON - each for each in points]
    points = [each + JACK_POINTS * bool(won[at] & jack) for at, each in enumerate(points)]
    return points[own] - (sum(points) - points[own]) / 3


def to_pass(hand: int, jack: int) -> int:
    """Gives the three most dangerous cards."""
    return sum(by_danger(hand, jack)[:3])


def by_danger(hand: int, jack: int) -> list[int]:
    def danger(card: int) -> float:
        suit, height = SUIT_OF[card], (card.bit_length() - 1) % 13
        if suit == SPADES:  # low spades guard against the Queen, and enough of them guard her
            is_guarded = (hand & UNDER_QUEEN).bit_count() >= 4
            return -9 if card < QUEEN else 1 if is_guarded else 20 + (card == QUEEN)
        if jack and suit == DIAMONDS and card >= jack:
            return -9
        return height - 1.5 * (hand & suit).bit_count()

    return sorted(each(hand), key=danger, reverse=True)
