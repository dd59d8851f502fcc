"""A removed board's callers go with it, whatever other way in they had made for themselves."""

import pytest

from carddoor.domain.accounts import boards, identities
from carddoor.domain.admin import administration, linking
from tests.support.players import who
from tests.support.terminals import Client

SHUT_OUT = "no longer a member"


async def test_neither_a_password_nor_a_key_outlasts_the_board(hub):
    alice = hub.board.write(identities.enter_from, hub.bunker, "alice")
    hub.register(alice.handle, "open sesame")
    on_already = await hub.at_menu(alice.handle)
    hub.board.write(administration.remove_board, hub.bunker)
    await on_already.see(SHUT_OUT)

    await (await hub.call(alice.handle)).see(SHUT_OUT)
    by_password = await hub.connect(alice.handle, password="open sesame")
    await (await Client.open(by_password, None)).see(SHUT_OUT)
    said = await by_password.run("say still here")
    assert (said.exit_status, SHUT_OUT in said.stdout + said.stderr) == (1, True)
    assert who(hub) == []

    hub.board.write(linking.unlink, alice)
    await (await Client.open(by_password, None)).see("Welcome")


@pytest.mark.parametrize(
    ("own", "stays"), [("ssh", True), ("door", True), ("member", True), ("same board", False)]
)
def test_a_linked_caller_stays_if_the_account_has_another_footing(board, own, stays):
    bunker, cove = (board.write(boards.add, tag, tag)[0] for tag in ("TB", "CV"))
    account = {
        "ssh": lambda: board.player("ann"),
        "door": lambda: board.write(identities.enter, "bbs", "user:1", "ann"),
        "member": lambda: board.write(identities.enter_from, cove, "ann"),
        "same board": lambda: board.write(identities.enter_from, bunker, "ann"),
    }[own]()
    board.write(linking.link, board.write(identities.enter_from, bunker, "alice"), account)
    board.write(administration.remove_board, bunker)
    assert board.read(boards.is_shut_out, account.id) is not stays
