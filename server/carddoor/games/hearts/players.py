"""The house at Hearts. Each level is given a position as its own seat has seen it."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import TypeAlias

from carddoor.games.hearts import advice
from carddoor.games.hearts.advice import BIT, CARD, PENALTIES, SUIT_OF, Situation, bits, each
from carddoor.games.hearts.rules import SEATS, Hearts
from carddoor.sdk import Move, cards_of

# Cards played in imagination for one move. It is a count, so that a seed always gives one answer.
_EFFORT = 12_000
_FEWEST_DEALS, _MOST_DEALS = 4, 60  # in each round of comparing
_GLANCES = 6
_HABIT = 12  # points, over all the deals, by which a plan must beat the usual one: less may be luck
_CAUTION = 2  # points by which a moon must look better, since people defend better than the model

Plan: TypeAlias = tuple[int, bool]  # the cards to play or pass, and whether to go for the moon


def novice(position: Hearts, seat: int, random: Random) -> Move:
    """Follows the advice half of the time, and otherwise plays anything."""
    if random.random() < 0.5:
        return steady(position, seat, random)
    return random.choice(position.legal_moves(seat))


def steady(position: Hearts, seat: int, random: Random) -> Move:
    hand, (_, live, won, jack, trick, best, winner) = (
        bits(position.hands[seat]),
        Situation.of(position),
    )
    if not position.trick:
        return _move(advice.to_pass(hand, jack))
    seeker = advice.threat(won)
    spoiler = seeker not in (None, seat) and advice.spoil(hand, live, trick, best, winner == seeker)
    return _move(spoiler or advice.choose(hand, live, trick, best, jack))


def sharp(position: Hearts, seat: int, random: Random) -> Move:
    """Deals the unseen cards many times, and plays each deal out under every plan."""
    hand, situation = bits(position.hands[seat]), Situation.of(position)
    usual = bits(cards_of(steady(position, seat, random)))
    if position.trick:
        careful = bold = _distinct(bits(position.legal_moves(seat)), situation, usual)
        likeliest = advice.grab(hand, situation.live, situation.trick, situation.best)
    else:
        order = advice.by_danger(hand, situation.jack)
        careful = [sum(cards) for cards in combinations(order[:5], 3)]
        bold = [likeliest := sum(sorted(order, key=lambda card: (card.bit_length() - 1) % 13)[:3])]
    if len(careful) == 1:
        return _move(usual)

    def outcome(plan: Plan, hands: list[int]) -> float:
        if position.trick:
            return advice.play_out(situation, hands.copy(), seat, *plan)
        given = [
            plan[0] if at == seat else advice.to_pass(hands[at], situation.jack) for at in SEATS
        ]
        hands = [hands[at] ^ given[at] | given[position.giver(at)] for at in SEATS]
        leader = next(at for at in SEATS if hands[at] & advice.FIRST_LEAD)
        return advice.play_out(situation._replace(seat=leader), hands, seat, 0, plan[1])

    deals, plans = _imagined(position, seat, situation, random), [(each, False) for each in careful]
    # A few deals tell whether the moon is worth any more thought.
    is_open = not any(won & PENALTIES for other, won in enumerate(situation.won) if other != seat)
    if is_open and any(outcome((likeliest, True), next(deals)) < -20 for _ in range(_GLANCES)):
        plans += [(each, True) for each in bold]
    effort = _EFFORT * (1 if position.trick else 2) // situation.live.bit_count()
    return _move(_best(plans, deals, outcome, effort)[0])


def _move(cards: int) -> Move:
    return "".join(CARD[card] for card in each(cards))


def _distinct(legal: int, situation: Situation, usual: int) -> list[int]:
    """Keeps one of each run of cards that are as good as each other. The usual card is first."""
    others, kept = (situation.live | situation.trick) ^ legal, [usual]
    apart = others | advice.QUEEN | situation.jack
    for card in each(legal ^ usual):
        spans = (2 * max(card, it) - min(card, it) for it in kept if it & SUIT_OF[card])
        if all(span & apart for span in spans):
            kept.append(card)
    return kept


def _best(
    plans: list[Plan],
    deals: Iterator[list[int]],
    outcome: Callable[[Plan, list[int]], float],
    effort: int,
) -> Plan:
    """Tries the plans on the same deals, and drops the worse half after each round.

    The first plan is the usual one.
    """
    cost, rounds = dict.fromkeys(plans, 0.0), (len(plans) - 1).bit_length()
    cost[plans[0]] -= _HABIT
    while len(plans) > 1:
        for _ in range(max(_FEWEST_DEALS, min(_MOST_DEALS, effort // rounds // len(plans)))):
            hands = next(deals)
            for plan in plans:
                cost[plan] += outcome(plan, hands) + _CAUTION * plan[1]
        plans = sorted(plans, key=cost.__getitem__)[: (len(plans) + 1) // 2]
    return plans[0]


def _imagined(
    position: Hearts, seat: int, situation: Situation, random: Random
) -> Iterator[list[int]]:
    """Yields deals that agree with the suits that seats have shown out of, and with the pass."""
    known, void = [0] * 4, [0] * 4
    known[seat] = bits(position.hands[seat])
    known[(seat + position.direction) % 4] |= bits(position.passed[seat]) & situation.live
    for trick in (*position.tricks, position.trick) if position.trick else ():
        for player, played in trick.plays:
            if not BIT[played] & (led := SUIT_OF[BIT[trick.cards[0]]]):
                void[player] |= led
    sizes = [len(hand) if position.trick else 13 for hand in position.hands]
    unseen = each(situation.live ^ sum(known))
    holders = {card: [at for at in SEATS if at != seat and not void[at] & card] for card in unseen}
    while True:
        hands = known.copy()
        room = [size - cards.bit_count() for size, cards in zip(sizes, known, strict=True)]
        random.shuffle(unseen)
        for card in sorted(
            unseen, key=lambda card: len(holders[card])
        ):  # the hardest to place first
            draw = random.random() * sum([room[at] for at in holders[card]])
            taker = next((at for at in holders[card] if (draw := draw - room[at]) < 0), None)
            if taker is None:
                break
            hands[taker] |= card
            room[taker] -= 1
        else:
            yield hands
