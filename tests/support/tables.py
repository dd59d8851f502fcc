"""Shared tables, set up and played through the rules, and callers who play at them."""

import re

from carddoor.features.matches import advancing, rooms
from carddoor.features.matches.match import Exit
from carddoor.features.matches.stored import MATCHES
from carddoor.features.tables import moving, rules
from carddoor.features.tables.rules import Answer
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Party, cards_of
from tests.support.terminals import ENTER, RIGHT, eventually

_OWN_MOVE, _ASKED = re.compile(rb"You (?:play|lead|pass|lay) "), re.compile(rb"You hold")


def latest(board):
    return board.read(lambda tx: [None, *SharedTable.matching(tx, MATCHES)])[-1]


class Club:
    """One table, and its people by handle. The first opens it."""

    def __init__(self, board, *handles, game="hearts", starts=True, **options):
        self.board, self.holders = board, {handle: board.call(handle) for handle in handles}
        opener, *others = self.holders.values()
        self.id = board.write(rules.open_table, opener, game).id
        for name, value in options.items():
            board.write(rules.choose, self.id, opener, name, value)
        for holder in others:
            board.write(rooms.enter, self.id, holder)
        if starts:
            board.write(rules.start, self.id, opener)

    @property
    def table(self):
        return self.board.read(SharedTable.get, self.id)

    @property
    def moves(self):
        return self.table.hands[-1].moves

    def enter(self, handle):
        self.holders[handle] = self.board.call(handle)
        return self.board.write(rooms.enter, self.id, self.holders[handle])

    def leave(self, handle, for_good=False):
        call_id = self.holders[handle].call_id
        return self.board.write(rooms.leave, self.id, call_id, Exit.LEFT if for_good else None)

    def wait(self, **span):
        self.board.clock.advance(**span)
        return self.board.write(advancing.advance, self.id, SharedTable)

    def answer(self, seat):
        hand = (table := self.table).hands[-1]
        return Answer(hand.number, len(hand.moves), moving.quick_move(table, seat))

    def play(self, seat=None, answer=None):
        """Makes the steady move for a seat, or for the first person who is to move."""
        table = self.table
        seat = table.awaited[0] if seat is None else seat
        call_id = table.seats[seat].held_by
        return self.board.write(rules.play, self.id, call_id, answer or self.answer(seat))

    def play_until(self, condition):
        while not condition(self.table):
            self.play()
        return self.table


async def make_move(caller, board, seat):
    """Waits for a caller's turn, and has them make the steady move. False once the game is over."""
    table = await eventually(
        lambda: (it := latest(board)) and (seat in it.awaited or not it.is_open) and it
    )
    if not table.is_open:
        return False
    hand, move = table.hands[-1], moving.quick_move(table, seat)
    await send_move(caller, table, seat, move)
    await eventually(
        lambda: len(latest(board).hands[hand.number].plies_of(seat)) > len(hand.plies_of(seat)),
        lambda: caller.shown,
    )
    return True


async def send_move(caller, table, seat, move):
    if caller.is_text:
        await eventually(lambda: _ASKED.search(_OWN_MOVE.split(caller.client.output)[-1]))
        return await caller.press(" ".join(cards_of(move)))
    position = table.hands[-1].position
    await hurry(
        caller.client, table.spec.narrator.request(position.seen_by(seat), Party(table.names, seat))
    )
    return await caller.press(screen=[keys_to_choose(position, seat, move) + ENTER])


def keys_to_choose(position, seat, move):
    playable = {card for each in position.legal_moves(seat) for card in cards_of(each)}
    stops, keys, at = [card for card in position.hands[seat] if card in playable], "", -1
    for place in sorted(map(stops.index, cards_of(move))):
        keys, at = keys + RIGHT * (place - at) + " " * (len(move) > 2), place
    return keys


async def hurry(client, until):
    """Presses a key that does nothing but hurry the table, until those words are on the screen."""

    def has_come():
        if until not in client.text:
            client.send("1")
        return until in client.text

    await eventually(has_come, lambda: client._for(until))
