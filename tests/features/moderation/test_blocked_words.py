import pytest

from carddoor.domain.accounts import accounts, identities
from carddoor.errors import Refusal
from carddoor.features.moderation import blocking
from carddoor.features.moderation.matching import WordList
from carddoor.features.moderation.staff import Staff
from carddoor.features.talk import messages, wall

SYSOP = Staff("root")
WORDS = WordList(["spam", "ass", "hell", "fall", "lol", "free coins", "垃圾", "дурак", "1488"])


@pytest.mark.parametrize(
    "text",
    [
        *("spam", "SPAM!", "so much Spam, really", "spam's", "'spam'", "|spam|", "#spam"),
        *("s p a m", "s.p.a.m", "s-p_a*m", "sp am", "s\u200bpa\xadm", "sp\u0336am\u0336"),
        *(
            "\u0455\u0440\u0430m",
            "\uff53\uff50\uff41\uff4d",
            "𝐬𝐩𝐚𝐦",
            "$p@m",
            "5p4m!",
            "he11",
            "faII",
        ),
        *("SpamKing", "KingSpam99", "king_spam", "FREE  C0INS", "freecoins", "free co1ns"),
        *("你是垃圾吗", "ДУРАК", "1488"),
    ],
)
def test_a_word_is_found_through_its_disguise(text):
    assert WORDS.find(text)


@pytest.mark.parametrize(
    "text",
    [
        *("spammer", "a classic pass", "assassin", "Hello, Michelle", "was sad", "as soon as"),
        *("he'll win", "he’ll", "fail", "FAIL", "I scored 455", "101", "free coinsurance", "14880"),
        *("дураки", "", "!!!"),
    ],
)
def test_an_innocent_word_passes(text):
    assert WORDS.find(text) is None


def test_blocked_words_hold_for_lines_messages_and_titles(board):
    ann, _ = board.player("ann").id, board.player("bob")
    board.write(blocking.add, SYSOP, "Spam")
    for act in (
        lambda tx: wall.say(tx, ann, "S P A M"),
        lambda tx: messages.send(tx, ann, "bob", "sp@m"),
        lambda tx: blocking.check_text(tx, "The Spam Cup"),
    ):
        with pytest.raises(Refusal, match='does not allow the word "spam"'):
            board.write(act)
    board.write(blocking.remove, SYSOP, "SPAM")
    board.write(wall.say, ann, "spam")


def test_a_word_for_names_only_is_refused_in_handles_and_allowed_in_talk(board):
    board.write(blocking.add, SYSOP, "moderator", names_only=True)
    with pytest.raises(Refusal, match="in a handle"):
        board.write(accounts.sign_up, "TheM0derator", None, None)
    assert board.write(identities.enter, "bbs", "7", "Moderator Bob").handle == "Caller"
    board.write(wall.say, board.player("ann").id, "Is a moderator on?")


def test_a_newcomer_waits_to_write(make_board):
    board = make_board("[wall]\nnewcomer_minutes = 10")
    ann, _ = board.player("ann").id, board.player("bob")
    board.clock.advance(seconds=390)
    with pytest.raises(Refusal, match="Yours can in 4 minutes"):
        board.write(wall.say, ann, "hello")
    with pytest.raises(Refusal, match="New accounts"):
        board.write(messages.send, ann, "bob", "hello")
    board.clock.advance(seconds=210)
    board.write(wall.say, ann, "hello")
