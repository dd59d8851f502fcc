"""Three member boards, of which the small one leads."""

from carddoor.domain.accounts import boards, identities
from carddoor.domain.admin import linking

SCORES = {
    ("The Bunker", "TB"): {"alice": 30, "bob": 20, "carol": 20, "dave": 10, "erin": 10},
    ("Cove", "CV"): {"alice": 60, "finn": 20},
    ("Quiet", "QT"): {},
}


def play_league(board, **order):
    """Returns the boards by tag. ann, of no board, leads the players."""
    members = {member.tag: member for member in board.read(boards.members)}
    for (name, tag), scores in SCORES.items():
        members[tag] = members.get(tag) or board.write(boards.add, name, tag)[0]
        for alias, points in scores.items():
            player = board.write(identities.enter_from, members[tag], alias)
            board.score(player.handle, points, **order)
    board.score("ann", 100, **order)
    return members


def give_a_board(board, handle, name, tag):
    """Make a player the one caller of a new member board."""
    caller = board.write(identities.enter_from, board.write(boards.add, name, tag)[0], handle)
    board.write(linking.link, caller, board.player(handle))
