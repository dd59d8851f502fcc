"""`cardsysop reload`, under servers that have callers on."""

import asyncio
import os

from carddoor.domain.presence import processes
from carddoor.domain.presence.reloading import Outcome
from cardsysop.reload import report
from tests.support.players import draw, seated

US = f"a server (pid {os.getpid()})"


def write_settings(board, text):
    url = board.site.settings.database.url
    board.places.config.write_text(f'timezone = "UTC"\ndatabase.url = "{url}"\n{text}')


async def test_every_process_takes_up_new_settings_and_art_and_nobody_is_dropped(sysop, start):
    first, second = await start(), await start()
    ann, bob = await seated(first, "ann"), await second.at_menu("bob")
    write_settings(
        sysop.board,
        'board_name = "Owl Cards"\n[ssh]\nmax_nodes = 2\nport = 22\n[telnet]\nenabled = true\n'
        "[tripeaks]\ngames_per_day = 77\n[backhouse]\nenabled = false",
    )
    sysop.board.places.art.mkdir()
    (sysop.board.places.art / "GOODBYE.ANS").mkdir()
    (sysop.board.places.art / "OPENING.ANS").write_text("Fresh paint")

    result = await asyncio.to_thread(sysop.run, "reload")
    taken, waiting = " ".join(result.stdout.split()).split(" Changed only by a restart: ")
    assert (result.exit_code, waiting) == (0, "ssh.port, telnet.enabled.")
    assert set(taken.removeprefix("Reloaded 2 processes. Changed: ")[:-1].split(", ")) == {
        *("board_name", "ssh.max_nodes", "tripeaks.games_per_day", "backhouse.enabled")
    }
    assert "GOODBYE.ANS is skipped: It is not an ordinary file" in " ".join(result.stderr.split())
    await ann.see("of 77")
    await draw(ann)
    await bob.press("b", "Back-house is turned off")
    await (await second.call("cy")).see("all nodes busy")
    bob.hang_up()
    await second.doing(None, node=2)
    await (await second.call("cy")).see("Fresh paint")

    again = await asyncio.to_thread(sysop, "reload")
    assert "Changed: no setting.\nChanged only by a restart: ssh.port, telnet.enabled." in again
    assert sysop.actions() == ["reloaded the settings"] * 2


async def test_a_file_with_a_mistake_changes_nothing_and_is_explained(sysop, server, tmp_path):
    before, sound = server.board.site.settings, tmp_path / "sound.toml"
    sound.write_text(sysop.board.places.config.read_text())
    write_settings(sysop.board, 'board_name = "Owl Cards"\nidle_minutes = "soon"')
    said = await asyncio.to_thread(sysop.refused, "reload")
    assert 'idle_minutes cannot be "soon"' in said
    assert said.endswith("Nothing has been reloaded.\n")
    said = await asyncio.to_thread(sysop.refused, "reload", "--config", sound)
    assert f"Nothing has changed in {US}:\n{server.board.places.config}: idle_minutes" in said
    assert server.board.site.settings is before


def test_with_nothing_running_and_with_a_process_that_does_not_answer(sysop, board):
    assert "Nothing is running" in sysop("reload")
    board.write(processes.start, "ssh")
    assert f"No answer yet from {US}" in sysop.refused("reload", "--wait", "0")


def test_what_only_a_door_took_up_still_waits_for_the_servers_restart(capsys):
    report({}, {1: Outcome(["idle_minutes"], ["ssh.port"]), 2: Outcome(["ssh.port"], [])})
    assert "Changed: idle_minutes.\nChanged only by a restart: ssh.port." in capsys.readouterr().out
