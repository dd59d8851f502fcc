"""Badges, cards and sharing, on the full screen and in text mode."""

import re
from datetime import timedelta

from carddoor.domain.play import codes, records
from carddoor.domain.scores import summaries
from carddoor.store.schema import Account, Mode
from tests.support.deals import WINNABLE, WINNING_MOVES


async def test_a_badge_is_told_at_the_table_and_shown_on_the_card(server, call):
    server.board.player("cy")
    board = server.board
    for _ in range(5):
        board.clock.advance(days=1)
        board.score("bob", 30)
    for _ in range(9):  # enough that the stored count must catch up
        board.score("ann", 2000)
    holder = board.call("ann")
    board.save(holder, board.sit(holder, cards=WINNABLE), WINNING_MOVES[:-1], release=True)
    board.hang_up(holder)
    ann = await call(server, "ann", "tripeaks")
    await ann.see(screen="just as you left it", text="Move:")
    await ann.press("4")
    await ann.see("New badge: Unstoppable (win 10")

    cy = await call(server, "cy")
    await cy.press("s", text="t")
    await cy.see("ann")
    await cy.press(screen="7", text="f")
    await cy.see("Best form", "10 by bob")
    await cy.press(screen="1", text="t")
    await cy.see("20,000")
    board.tidy()  # Summaries wait until the past days of form are summed.
    long_ago = board.clock.now() - timedelta(days=60)
    board.write(lambda tx: tx.update(Account, holder.account_id, created_at=long_ago))
    await cy.press(screen=["\x1b[B", "k"], text="k1")
    await cy.see("Unstoppable", "10 of 10", "rank 1")
    assert not board.read(summaries.are_missing, holder.account_id)
    await cy.press("b")
    await cy.see("Win 10 scored games in a row")


async def test_a_guest_tries_the_cards_that_a_player_shared(server, call):
    server.board.deck.stacked.append(WINNABLE)
    ann = await call(server, "ann", "tripeaks")
    await ann.see(screen="Game 1 of", text="Move:")
    await ann.press("x")
    await ann.see("E ends it")
    await ann.press("e")
    if ann.is_text:  # which has left the table
        ann = await call(server, "ann")
        await ann.press("g", "1")
    await ann.see(screen="C share", text="C shares it")
    await ann.press("c")
    await ann.see("[--------------] 0 points", "Try the same cards:", "practice tripeaks")
    [command] = re.findall(r"ssh -t -p \d+ guest@localhost (practice tripeaks \w+)", ann.shown)

    guest = await call(server, "guest")
    await guest.press("p")
    await guest.see("deal by its code")
    await guest.press("c")
    await guest.see("Type the code")
    guest.client.send(command.lower() + "\r")
    await guest.see(screen="U undo", text="Move:")
    by_command = await call(server, "bob", command)
    await by_command.see(screen="U undo", text="Move:")
    practised = server.board.read(lambda tx: [*records.search(tx, mode=Mode.PRACTICE)])
    assert [each.replayed().deal for each in practised] == [WINNABLE] * 2


async def test_a_code_that_does_not_work_is_refused_before_the_call_takes_a_node(server):
    game_id = server.board.score("ann", 10, mode=Mode.DAILY)
    sealed = server.board.write(codes.share, game_id, None, most=1).code
    guest = await server.connect("guest", None)
    for command, why in [
        (f"practice tripeaks {sealed}", "when its day ends"),
        (f"text practice backhouse {sealed}", "for TriPeaks, not Back-house"),
        ("practice freecell BBBBBBBBBBB", "No deal on this board"),
    ]:
        result = await guest.run(command)
        assert (result.exit_status, result.stdout) == (1, "")
        assert why in str(result.stderr)
