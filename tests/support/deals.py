"""Deals whose outcome is known, and a way to finish any game."""

from carddoor.games.cards import parse_deal


def moves(text):
    return tuple(text.split())


def play_out(play, randomness):
    """Make random legal moves until the game ends."""
    while not play.ending:
        play = play.after(randomness.choice(play.position.legal_moves()))
    return play


# TriPeaks, won for 2,000 points.
WINNABLE = parse_deal(
    "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS"
    " 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"
)
WINNING_MOVES = moves(
    "27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d"
    " 17 3 8 1 0 d d d 2"
)

# No line clears these peaks: the first tip is a Seven, and every Six and Eight goes too soon.
LOSING = parse_deal(
    "7D 9H 4S 4H QC QD 2C KC 3H 8D 6D 8H 2H 2S 9D 9S JH KH 8S 6S 8C 6C TH 7C TS JD"
    " 3C JC 6H QS 4D 5C 2D TD 5H 5S KS 4C 9C 5D AC KD 7H AS JS 3D 7S 3S AD TC AH QH"
)
LOSING_BEST_SCORE = 1270

# A whole hand with every kind of move, three bonuses, and turns of the hand after the deck is out.
BACKHOUSE_SPLIT = parse_deal(
    "2S 7S 9S 8S KH 4H TH TC KS 5D QD 8H 3C JH 8D AS QC KD 7H JS TS 6S AC 6H 4D 4S"
    " 3D QS 7C 5H 3S 3H 9H JC 4C 5C KC AD 2H QH 6D 8C TD 6C JD 7D 9C 2C 2D AH 5S 9D"
)
BACKHOUSE_SPLIT_MOVES = moves(
    "2 d d d s d d d t 2 d d d 2 d t 2 d d 2 4 d d t 2 d d d d d d d d d d d 2 2 d d d d d d"
    " 2 d d d d 2 d 2 d d 2 d 4 d d d d 2 d 2 d d 4 d d 2 d d d d 2 2"
)
BACKHOUSE_SPLIT_SCORE = 13_600

# All 52 cards, for 31,200 points.
BACKHOUSE_PERFECT = parse_deal(
    "5S QS QC TD 4S JD 3D 2S JH QH KS 9S AS 4D 5D 6D KH 6C 8C 4H 9D 2C 7H 7C 4C 2D"
    " AD AH 8D 6S 3H 5C 6H 3C KC JC TH 8S 9C KD 9H AC 2H 7S QD 5H 8H TC JS 7D TS 3S"
)
BACKHOUSE_PERFECT_MOVES = moves(
    "s d d d 2 d d d d 2 d d 2 d 2 d 2 d d d d d 2 d 2 2 d 2 d d 2 d d d d d 2 d d d d 4 d 2"
    " 2 d d 2 d d d 2 d d d 2 2 d d d d 2 d d d d d 4 d d d 4 d 4"
)
