import pytest

from carddoor.domain.accounts import accounts, keys
from tests.support.server import new_key
from tests.support.terminals import ENTER, ESCAPE, TAB, Client


async def arrive(server, login, key=None, command="tripeaks", **options):
    newcomer = await Client.open(await server.connect(login, key, **options), command)
    await newcomer.see("Handle")
    return newcomer


def owner(server, key):
    account_id = server.board.read(keys.owner, key.get_fingerprint())
    return account_id and server.board.read(accounts.get, account_id).handle


async def test_one_enter_takes_the_login_name_and_carries_on_to_the_table(server):
    newcomer = await arrive(server, "Zoë", key := new_key())
    await newcomer.press(
        "\r\n", "Game 1 of 10", "23 left", "Come back with: ssh -p", "-l 'Zoë' localhost"
    )
    assert owner(server, key) == "Zoë"


@pytest.mark.parametrize(
    ("login", "why"), [("root", "is reserved"), ("a", "2 to 20"), ("a$b", "cannot hold")]
)
async def test_a_login_name_that_will_not_do_asks_for_another(server, login, why):
    server.register("Émile")
    newcomer = await arrive(server, login, key := new_key())
    await newcomer.see(why)
    await newcomer.press("éMILE" + ENTER, '"Émile" is taken')
    await newcomer.press("Ann Leex\x7f" + ENTER, "Ann Lee · call ends")
    assert owner(server, key) == "Ann Lee"


async def test_without_a_key_a_password_is_set_and_then_works(server):
    newcomer = await arrive(server, "bob", password="")
    await newcomer.press(ENTER + "abc" + ENTER, "6 to 128 characters")
    await newcomer.press("sesame 1\rsesame 2\r", "Those two differ")
    await newcomer.press("sesame 1\rsesame 1\r", "bob@localhost", "23 left")
    assert b"sesame" not in newcomer.output
    again = await Client.open(await server.connect("bob", password="sesame 1"))
    await again.see("Welcome back to Card Door, bob")


async def test_i_have_an_account_binds_the_new_key(server):
    server.register("ann", "open sesame")
    laptop = await arrive(server, "someone", key := new_key())
    await laptop.press(TAB + "ANN\rwrong one\r", "do not match")
    assert owner(server, key) is None
    await laptop.press("open sesame\r", "ann · call ends", "23 left")
    assert owner(server, key) == "ann"
    assert server.board.read(accounts.find, "someone") is None


async def test_a_newcomer_may_practise_as_a_guest_when_sign_up_is_closed(start):
    server = await start("[ssh]\nsignup = false")
    newcomer = await arrive(server, "bob", new_key())
    await newcomer.press("bob" + ENTER, "not taking new players")
    await newcomer.press(ESCAPE, "Practice", "guest · call ends")
    assert server.board.read(accounts.find, "bob") is None


async def test_a_guest_can_join_from_the_menu(server):
    guest = await server.at_menu("guest")
    await guest.press("jcarol\rsesame 1\rsesame 1\r", "Card Door · carol", "Play a first hand")


async def test_the_account_screen_never_removes_the_last_way_in(server):
    player, second = await server.at_menu("ann"), new_key()
    await player.press("a1y", "the only way in")
    await player.press("k-----BEGIN OPENSSH PRIVATE KEY-----\r\r", "That is a private key")
    pasted = second.export_public_key().decode().strip() + " work laptop\n"
    await player.press(pasted, "The key is added", "Remove key work laptop")
    await player.press("1y", "The key is removed")
    assert (owner(server, server.keys["ann"]), owner(server, second)) == (None, "ann")
    await player.press("psesame 1\rsesame 1\r", "Your password is set")
    await player.press("1y", "The key is removed")
    assert owner(server, second) is None
