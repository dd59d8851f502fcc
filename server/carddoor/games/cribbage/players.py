"""The house at Cribbage. Each level is given a position as its own seat has seen it."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

from carddoor.games.cribbage.counting import Cards, height, in_play, of_ranks, of_suits, pips
from carddoor.games.cribbage.rules import GAME, LIMIT, Cribbage
from carddoor.sdk import PACK, RANKS, Move, cards_of, rank, suit

_IMAGINED_HANDS = 30
_WIN = 20  # what pegging out is worth, in points
_PIPS = {each: pips([each + "C"]) for each in RANKS}

# Suits count for little, so most of the thinking is done on strings of ranks, such as "55JK".


def _ranks(cards: Cards) -> str:
    return "".join(map(rank, cards))


def _shown(ranks: str) -> int:
    return _shown_in_order("".join(sorted(ranks)))


@cache
def _shown_in_order(ranks: str) -> int:
    return sum(found.points for found in of_ranks(tuple(each + "C" for each in ranks)))


@lru_cache(maxsize=50_000)
def _pegged(pile: str) -> int:
    return sum(found.points for found in in_play(tuple(each + "C" for each in pile)))


def _kept(position: Cribbage, seat: int, move: Move) -> Cards:
    return tuple(card for card in position.hands[seat] if card not in cards_of(move))


def novice(position: Cribbage, seat: int, random: Random) -> Move:
    """Plays as the steady house does half of the time, and otherwise plays anything."""
    if random.random() < 0.5:
        return steady(position, seat, random)
    return random.choice(position.legal_moves(seat))


def steady(position: Cribbage, seat: int, random: Random) -> Move:
    """Keeps the best four cards with an eye on the crib, and pegs what it can at once."""

    def lay_away(move: Move) -> float:
        kept, laid = _kept(position, seat, move), _ranks(cards_of(move))
        crib = (_shown(laid) + laid.count("5")) * (1 if seat == position.dealer else -1)
        return _shown(_ranks(kept)) + 4 * (len(set(map(suit, kept))) == 1) + 0.9 * crib

    def play(move: Move) -> float:
        return _at_once(_ranks(position.pile), pips(position.pile), rank(move))

    return max(position.legal_moves(seat), key=play if position.is_cut else lay_away)


def _at_once(pile: str, count: int, card: str) -> float:
    """Rates a card by what it pegs. A count of 5 or 21 invites a ten, and low cards are kept."""
    return _pegged(pile + card) - 0.5 * (count + _PIPS[card] in (5, 21)) + _PIPS[card] / 100


def sharp(position: Cribbage, seat: int, random: Random) -> Move:
    """Lays away for the best average over every starter, and pegs by playing hands out."""
    gone = {*position.hands[seat], *position.laid[seat], position.starter}
    gone.update(card for _, card in position.played)
    unseen, moves = [card for card in PACK if card not in gone], position.legal_moves(seat)
    if not position.is_cut:
        return max(moves, key=lambda move: _prospect(position, seat, move, unseen))
    pile, own = _ranks(position.pile), _ranks(position.hands[seat])
    # A seat that let the turn pass has no card that would have fitted.
    room = LIMIT - pips(position.pile) if position.pile and position.played[-1][0] == seat else 0
    ranks = [rank(card) for card in unseen if pips([card]) > room]
    size = len(position.hands[1 - seat])
    theirs = Counter("".join(sorted(random.sample(ranks, size))) for _ in range(_IMAGINED_HANDS))
    needs = GAME - position.scores[seat], GAME - position.scores[1 - seat]

    def gain(move: Move) -> float:
        return sum(n * _gain(pile, rank(move), own, other, *needs) for other, n in theirs.items())

    return max(moves, key=gain)


def _prospect(position: Cribbage, seat: int, move: Move, starters: list[str]) -> float:
    kept = _kept(position, seat, move)
    by_suit = sum(found.points for card in starters for found in of_suits(kept, card, False))
    by_rank = sum(_shown(_ranks(kept) + rank(card)) for card in starters)
    crib = _crib(_ranks(cards_of(move))) * (1 if seat == position.dealer else -1)
    low_cards = sum(height(card) < 6 for card in kept)  # which peg better
    return (by_suit + by_rank) / len(starters) + crib + 0.15 * low_cards


@cache
def _crib(laid: str) -> float:
    """Gives the average crib that holds these two ranks, over every three cards that may join."""
    ways = {
        "".join(rest): prod(comb(4 - laid.count(each), rest.count(each)) for each in set(rest))
        for rest in combinations_with_replacement(RANKS, 3)
    }
    total = sum(count * _shown(laid + rest) for rest, count in ways.items() if count)
    return total / sum(ways.values()) + laid.count("J") / 4


def _gain(pile: str, card: str, own: str, other: str, need: int, other_need: int) -> float:
    """Gives what a card and all the play after it peg for its player, less the other's points."""
    pile, own = pile + card, own.replace(card, "", 1)
    count, points = sum(map(_PIPS.__getitem__, pile)), _pegged(pile)
    if all(count + _PIPS[each] > LIMIT for each in own + other):
        pile, count, points = "", 0, points + (count < LIMIT)
    if points >= need:
        return _WIN
    if reply := _likely(pile, count, other):
        return points - _gain(pile, reply, other, own, other_need, need - points)
    if again := _likely(pile, count, own):
        return points + _gain(pile, again, own, other, need - points, other_need)
    return points


def _likely(pile: str, count: int, hand: str) -> str:
    fitting = (card for card in hand if count + _PIPS[card] <= LIMIT)
    return max(fitting, key=lambda card: _at_once(pile, count, card), default="")
