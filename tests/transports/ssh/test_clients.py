"""The programs that people call with, and all that the server will not do for them."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import asyncssh
import pytest
from asyncssh.packet import String

from carddoor.transports.ssh.host_keys import load_host_keys
from tests.support.players import draw, seated
from tests.support.terminals import CTRL_C, ENTER

SYNCTERM = {
    "kex_algs": ["curve25519-sha256", "diffie-hellman-group-exchange-sha256"],
    "encryption_algs": ["aes256-ctr", "aes128-cbc"],
    "mac_algs": ["hmac-sha2-256", "hmac-sha2-512"],
}
OLD_TERMINAL = [
    "KexAlgorithms=diffie-hellman-group14-sha1",
    "HostKeyAlgorithms=ssh-rsa",
    "Ciphers=aes128-cbc",
    "MACs=hmac-sha1",
]


async def script(argv):
    """With no terminal to ask a question on."""
    return await asyncio.to_thread(
        subprocess.run,
        argv,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=30,
        start_new_session=True,
        env={"PATH": os.environ["PATH"]},
    )


@pytest.mark.parametrize("program", ["ssh", "plink", "dbclient"])
async def test_each_client_plays_a_move_and_exits_0(server, program, tmp_path):
    port, host_key = str(server.port), load_host_keys(server.board.places.data_dir)[0]
    argv = {
        "ssh": server.ssh_command("guest", options=["RequestTTY=yes"]),
        "plink": ["plink", "-t", "-no-antispoof", "-hostkey", host_key.get_fingerprint()],
        "dbclient": ["dbclient", "-t", "-y", "-y", "-p", port, "guest@127.0.0.1"],
    }[program]
    if program == "plink":
        argv += ["-P", port, "guest@127.0.0.1"]
    caller = server.run([*argv, "tripeaks"], env={"HOME": str(tmp_path)})
    await caller.see("23 left")
    await caller.press(ENTER, "22 left")
    await server.saved(["d"])
    await caller.press(CTRL_C, "Goodbye")
    assert await caller.exit_status() == 0


@pytest.mark.parametrize("host_key", ["ssh-ed25519", "rsa-sha2-256", "rsa-sha2-512"])
async def test_syncterms_algorithms_connect(server, host_key):
    connection = await server.connect("guest", server_host_key_algs=[host_key], **SYNCTERM)
    assert connection.get_extra_info("send_cipher") == "aes256-ctr"
    assert (await connection.run("who")).stdout == "Nobody is on.\n"


async def test_an_old_terminal_fails_with_a_hint_in_the_log(server, logged):
    assert (await script(server.ssh_command("guest", "who", options=OLD_TERMINAL))).returncode
    line = await logged("Handshake with 127.0.0.1")
    assert all(part in line for part in ("OpenSSH", "group14-sha1", "legacy_clients = true"))


async def test_legacy_clients_lets_an_old_terminal_in(start):
    server = await start("[ssh]\nlegacy_clients = true")
    result = await script(server.ssh_command("guest", "who", options=OLD_TERMINAL))
    assert (result.returncode, result.stdout) == (0, "Nobody is on.\n")


@pytest.mark.parametrize(("cipher", "guarded"), [("aes128-cbc", True), ("aes256-ctr", False)])
async def test_only_cbc_is_guarded_with_empty_packets(start, cipher, guarded):
    server = await start("[ssh]\nlegacy_clients = true")
    argv = server.ssh_command("guest", "who", options=[f"Ciphers={cipher}", "LogLevel=debug3"])
    told = await asyncio.to_thread(subprocess.run, argv, input=b"", capture_output=True, check=True)
    assert (b"Received SSH2_MSG_IGNORE" in told.stderr) == guarded


async def test_ssh_audit_finds_no_failure(server):
    audit = Path(sys.executable).with_name("ssh-audit")
    result = await script([audit, "-n", "--skip-rate-test", "-p", str(server.port), "127.0.0.1"])
    assert "(enc) aes128-gcm@openssh.com" in result.stdout
    assert "[fail]" not in result.stdout


async def test_an_extra_sftp_channel_is_refused_and_the_call_goes_on(server):
    player = await seated(server)
    with pytest.raises(asyncssh.ChannelOpenError):
        await player.connection.start_sftp_client()
    await draw(player)
    assert len(server.dispatcher.calls) == 1


async def test_a_script_reads_the_scores_and_who_with_no_key_and_no_prompt(server):
    server.board.score("bob", 70)
    await seated(server)

    async def output(*command):
        result = await script(server.ssh_command("guest", *command, options=["BatchMode=yes"]))
        assert (result.returncode, result.stderr) == (0, "")
        assert "\x1b" not in result.stdout
        return result.stdout

    assert "1 bob 70 1 0" in " ".join((await output("scores")).split())
    best = json.loads(await output("scores", "--json"))[0]
    assert best.items() >= {"rank": 1, "user": "bob", "points": 70, "played": 1, "won": 0}.items()
    assert (await output("who")).splitlines()[1].split()[:2] == ["1", "ann"]
    (caller,) = json.loads(await output("who", "--json"))
    assert (caller["node"], caller["user"]) == (1, "ann")
    assert "127.0.0.1" not in str(caller)


@pytest.mark.parametrize("command", ["sh", "who; id", "scp -t .", "tripeaks --json", "x" * 9000])
async def test_an_unknown_command_gets_the_known_ones(server, command):
    result = await (await server.connect("guest")).run(command)
    assert (result.exit_status, result.stdout) == (2, "")
    assert result.stderr.startswith("Unknown command")
    assert all(known in result.stderr for known in ("tripeaks", "backhouse", "scores", "who"))


@pytest.mark.parametrize("program", [["sftp"], ["scp"], ["scp", "-O"]], ids=" ".join)
async def test_no_file_is_served(server, tmp_path, program):
    settings = server.ssh_command("guest")[1:-5]
    source, copy = f"guest@127.0.0.1:{server.board.places.config}", tmp_path / "copy"
    result = await script([*program, *settings, "-P", str(server.port), source, copy])
    assert result.returncode
    assert "subsystem request failed" in result.stderr or "Unknown command" in result.stderr
    assert not copy.exists()


async def test_nothing_is_forwarded(server, tmp_path_factory):
    connection = await server.connect("ann", server.register("ann"))
    path = str(tmp_path_factory.mktemp("f") / "s")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(path)
        unix.listen()
        address = tcp.getsockname()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*address)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(path)
        for listener in (tcp, unix):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
    Path(path).unlink()  # both are free now, so only a refusal can stop the server listening
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port(*address, *address)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_path(path, path)


async def test_agent_and_x11_forwarding_are_refused(server):
    connection = await server.connect("guest")
    channel = asyncssh.SSHClientChannel(
        connection, asyncio.get_running_loop(), "strict", None, "strict", 2**16, 2**15
    )
    await channel._open(b"session")
    channel._session = asyncssh.SSHClientSession()
    cookie = (b"\0", String("MIT-MAGIC-COOKIE-1"), String("00" * 16), bytes(4))
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    assert not await channel._make_request(b"x11-req", *cookie)
    assert await channel._make_request(b"exec", String("who"))


async def test_no_color_from_openssh_is_obeyed(server):
    caller = server.ssh("guest", "tripeaks", options=["SetEnv=NO_COLOR=1"])
    await caller.see("23 left")
    cells = [cell for row in caller.screen.buffer.values() for cell in row.values()]
    assert {colour for cell in cells for colour in (cell.fg, cell.bg)} == {"default"}
