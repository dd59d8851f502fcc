from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.errors import Refusal
from carddoor.games.cards import PACK, name, parse_deal, shuffled

CLEAN = " ".join(PACK)
seeded = settings(derandomize=True, deadline=None, database=None)


def test_the_pack_is_every_rank_in_every_suit():
    assert sorted(PACK) == sorted(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")


def test_cards_have_names():
    assert [name(card) for card in ("AS", "TD", "7C", "KH")] == [
        "Ace of spades",
        "Ten of diamonds",
        "Seven of clubs",
        "King of hearts",
    ]


def test_a_shuffle_keeps_every_card_and_favours_none():
    randomness = Random(1)
    deals = [shuffled(randomness) for _ in range(2600)]
    assert all(sorted(deal) == sorted(PACK) for deal in deals)
    for place in (0, 28, 51):
        seen = Counter(deal[place] for deal in deals)
        chi_squared = sum((seen[card] - 50) ** 2 / 50 for card in PACK)
        assert chi_squared < 98  # a fair shuffle passes 9,999 times in 10,000


@seeded
@given(st.permutations(PACK))
def test_a_deal_reads_back_in_order(cards):
    assert parse_deal(" ".join(cards)) == tuple(cards)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.replace("T", "10"),
        ",".join(PACK),
        ", ".join(PACK) + ",",
        "\r\n".join(PACK) + "\r\n",
        "  " + "\t".join(PACK),
        "\N{NO-BREAK SPACE}".join(PACK),
    ],
    ids=["lower case", "10", "commas", "trailing comma", "CRLF", "tabs", "no-break spaces"],
)
def test_a_deal_is_read_as_people_type_it(text):
    assert parse_deal(text) == PACK


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "52 cards, not 0"),
        (" ".join(PACK[1:]), "52 cards, not 51"),
        (CLEAN + " AS", "52 cards, not 53"),
        (CLEAN.replace("KS", "AC"), "AC is in the deal 2 times"),
        (CLEAN.replace("KS", "SK"), "'SK' is not a card"),
        (CLEAN.replace("AS", "1S"), "'1S' is not a card"),
        (CLEAN.replace("TS", "10X"), "'10X' is not a card"),
        (CLEAN.replace("KS", "kx"), "'kx' is not a card"),
    ],
    ids=["empty", "short", "long", "doubled", "suit first", "rank", "suit of a ten", "lower case"],
)
def test_a_bad_deal_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_deal(text)


@seeded
@given(st.text(max_size=50), st.integers(1, 1000))
def test_a_refusal_is_short_and_printable_whatever_was_typed(text, times):
    with pytest.raises(Refusal) as refusal:
        parse_deal(text * times)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200
