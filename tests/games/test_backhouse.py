import pytest

from carddoor.games.backhouse.rules import Backhouse, hint
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import PACK
from carddoor.games.rules import Ending, IllegalMove
from tests.support import deals

DECK = "JC QD KH JS QC"


def hand(text, deck=DECK):
    """A position from its rows, written `upper / lower`. Every other card has been played."""
    rows = tuple(tuple(row.split()) for row in text.split("/"))
    cards = tuple(deck.split())
    return Backhouse(cards, rows, 52 - len(cards) - sum(map(len, rows)))


def after(position, moves):
    for move in moves.split():
        position = position.after(move)
    return position


def shown(position):
    return " / ".join(" ".join(row) for row in position.rows)


def test_the_hand_starts_with_four_cards_and_the_deck_holds_the_rest():
    start = Backhouse.start(PACK)
    assert (start.rows, start.deck) == ((PACK[:4],), PACK[4:])
    assert (start.in_hand, start.played, start.score, start.ending) == (4, 0, 0, None)


@pytest.mark.parametrize(
    ("before", "moves", "result", "removed"),
    [
        pytest.param("AC 2D 3H 4S 5C 6D 7H 5S", "4", "AC 2D 3H 4S", 4, id="same rank takes four"),
        pytest.param("AC 2D 5C 6D 7H 8C", "2", "AC 2D 5C 8C", 2, id="same suit takes the middle"),
        pytest.param("AC 2D 3H 4S", "d d", "AC 2D 3H 4S JC QD", 0, id="draws join the end"),
        pytest.param("AC 2D 3H 4C", "d", "AC 2D 3H 4C JC", 0, id="a play may be passed over"),
        pytest.param("AC 2D 3H 4C", "2", "AC 4C JC QD", 2, id="topped up from two"),
        pytest.param("9D AC 2D 3H AS", "4", "9D JC QD KH", 4, id="topped up from one"),
        pytest.param("AC 2D 3H AS", "4", "JC QD KH JS", 4, id="topped up from none"),
        pytest.param("9D AC 2D 2H 4S", "s", "9D AC 2D / 2H 4S", 0, id="cut between the pair"),
        pytest.param("AC 2D 2H 4S", "s d", "AC 2D / 2H 4S JC", 0, id="draws land below"),
        pytest.param("AC 2D / 2H 4S", "d t", "AC 2D JC / 2H 4S", 0, id="t moves it up"),
        pytest.param("AC 2D / 2H 4S", "d t t", "AC 2D / 2H 4S JC", 0, id="t moves it back"),
        pytest.param("AC 2D / 2H 4S", "d t d", "AC 2D JC / 2H 4S QD", 0, id="and draws stay below"),
        pytest.param("AC 2D 3H 4C / 5D 6H", "2", "AC 4C / 5D 6H", 2, id="a split is not topped up"),
        pytest.param("AC 2D 3H 4C / 5D 6H 7S 8D", "2", "AC 2D 3H 4C / 5D 8D", 2, id="2: lower"),
        pytest.param("AC 2D 3H AS / 5D 6H 7S 5C", "4", "AC 2D 3H AS", 4, id="4: lower"),
        pytest.param("AC 2D 3H AS / 5D 6H 7S 8D", "4", "5D 6H 7S 8D", 4, id="upper row emptied"),
        pytest.param("AC 2D / 5D 6H 7S 5C", "4", "AC 2D JC QD", 4, id="one row again, topped up"),
        pytest.param("AC 2D 2H 3S / 5D 6H 7S 5C", "4 s", "AC 2D / 2H 3S", 4, id="a second split"),
    ],
)
def test_moves(before, moves, result, removed):
    start = hand(before)
    position = after(start, moves)
    assert shown(position) == result
    assert position.played - start.played == removed


@pytest.mark.parametrize(
    ("before", "deck", "moves", "result"),
    [
        pytest.param("AC 2D 3C 4S 5H", "", "d", "2D 3C 4S 5H AC", id="d turns the hand"),
        pytest.param("AC 2D / 3H 4S 9C", "", "d", "AC 2D 3H 4S 9C", id="d only joins a split"),
        pytest.param("AC 2D / 3H 4S", "9C", "d t", "AC 2D 9C / 3H 4S", id="t on the last card"),
        pytest.param("AC 2D 3H 4C", "9C", "2", "AC 4C 9C", id="topped up while the deck lasts"),
    ],
)
def test_moves_as_the_deck_runs_out(before, deck, moves, result):
    assert shown(after(hand(before, deck), moves)) == result


@pytest.mark.parametrize(
    ("before", "deck", "moves", "reason"),
    [
        ("AC 2D 3H 4C", DECK, "4", "The end cards must share a rank."),
        ("AC 2D 3H AS", DECK, "2", "The end cards must share a suit."),
        ("AC 2D 3H 4S AD 9C", DECK, "2", "The end cards must share a suit."),
        ("AC 2D 3C / 2H 4S 5H", DECK, "2", "A row needs four cards to play."),
        ("AC 2D / 2H AS", DECK, "4", "A row needs four cards to play."),
        ("AC 2D 3D AS", DECK, "s", "The middle cards must share a rank."),
        ("AC 2D 2H 4S / 5C 6D 6H 7S", DECK, "s", "The hand is already split."),
        ("AC 2D 2H 4C", "", "s", "No splitting once the deck is empty."),
        ("AC 2D 3H 4S", DECK, "d t", "The hand is not split."),
        ("AC 2D 2H 4S", DECK, "s t", "Only a card just drawn can change rows."),
        ("AC 2D / 3C 4S 5H", DECK, "d 2 t", "Only a card just drawn can change rows."),
        ("AC 2D 3H 4C / 5H 6S", DECK, "d 2 t", "Only a card just drawn can change rows."),
        ("AC 2D / 3C 4S 9H", "", "d t", "The hand is not split."),
        ("AC 2D 3H 4C", "", "d", "The deck is empty: make the play that you have."),
        ("AC 2D 3H AS", "", "d", "The deck is empty: make the play that you have."),
        ("AC 2D 3H 4C / 5H 6S", "", "d", "The deck is empty: make the play that you have."),
        ("AC 2D 3H 4S", "", "d", "This hand is over."),
        ("AC 2D 3H 4S", DECK, "3", "'3' is not a move in Back-house."),
    ],
)
def test_the_last_move_is_refused_with_its_reason(before, deck, moves, reason):
    allowed, _, refused = moves.rpartition(" ")
    position = after(hand(before, deck), allowed)
    with pytest.raises(IllegalMove) as refusal:
        position.after(refused)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("cards", "deck", "ending"),
    [
        pytest.param("AC 2D 3H 4S", "9C", None, id="the deck lasts"),
        pytest.param("AC 2D 3H 4S", "", Ending.STUCK, id="no turn gives a play"),
        pytest.param("AC 2C 3H 4H 5D 6D", "", Ending.STUCK, id="matches at the wrong distance"),
        pytest.param("AC 2C 3H 4S", "", None, id="a turn gives a 2"),
        pytest.param("AC 2D 3H 3S", "", None, id="the third turn gives a 4"),
        pytest.param("AC 2D / 3H 4S", "", None, id="rows still to join"),
        pytest.param("AC 2C", "", Ending.STUCK, id="fewer than four"),
        pytest.param("AC / 2C", "", Ending.STUCK, id="fewer than four in two rows"),
        pytest.param("", "", Ending.WON, id="no cards"),
    ],
)
def test_endings(cards, deck, ending):
    assert hand(cards, deck).ending is ending


@pytest.mark.parametrize(
    ("played", "score", "free_hands", "next_bonus"),
    [
        (0, 0, 0, 12),
        (10, 1_000, 0, 12),
        (12, 2_200, 0, 24),
        (14, 2_400, 0, 24),
        (22, 3_200, 0, 24),
        (24, 6_400, 0, 36),
        (34, 7_400, 0, 36),
        (36, 12_600, 0, 48),
        (46, 13_600, 0, 48),
        (48, 20_800, 1, 52),
        (50, 21_000, 1, 52),
        (52, 31_200, 2, None),
    ],
)
def test_points_bonuses_and_free_hands(played, score, free_hands, next_bonus):
    position = Backhouse((), (PACK[played:],), played)
    assert position.score == score
    assert (position.free_games, position.next_bonus_at) == (free_hands, next_bonus)


def test_a_perfect_hand_is_a_win():
    play = BACKHOUSE.play(deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES)
    assert (play.ending, play.position.score, play.position.free_games) == (Ending.WON, 31_200, 2)


def test_a_whole_hand_with_every_kind_of_move():
    play = BACKHOUSE.play(deals.BACKHOUSE_SPLIT, deals.BACKHOUSE_SPLIT_MOVES)
    assert set(play.moves) == set("42sdt")
    assert (play.ending, play.position.score) == (Ending.STUCK, deals.BACKHOUSE_SPLIT_SCORE)


@pytest.mark.parametrize(
    ("cards", "moves", "advice"),
    [
        ("AC 2D 3H AS / 5D 6H 7S 8D", "", "4"),
        ("AC 2D 2H 4C", "", "2"),
        ("AC 2D 2H 4S", "", "s"),
        ("AC 2D 3H / 3S 4S", "d", "t"),
        ("AD 2D 3H / 3S 4S", "d", "d"),
    ],
)
def test_a_hint_takes_the_most_cards_and_moves_a_card_only_for_a_play(cards, moves, advice):
    assert hint(after(hand(cards), moves)) == advice
