import asyncio
import re
import shutil
import subprocess
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from carddoor.domain.clock import Clock
from carddoor.domain.presence import reloading
from carddoor.features.moderation import reports
from tests.support.health import DEPLOY
from tests.support.players import draw, seated
from tests.support.server import as_process
from tests.support.signing_in import knock
from tests.support.terminals import eventually
from tests.support.workers import only, workers

ON = "[metrics]\nenabled = true\nport = 0\n"


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


async def fetch(port, path):
    return await asyncio.to_thread(get, port, path)


async def scrape(port):
    """Each value, by its name and then its labels' values in the order of the labels' names."""
    families = text_string_to_metric_families((await fetch(port, "/metrics"))[1])
    return {
        " ".join(
            [each.name.removeprefix("carddoor_"), *map(each.labels.get, sorted(each.labels))]
        ): each.value
        for family in families
        for each in family.samples
    }


async def scrape_until(port, wanted):
    for _ in range(300):
        values = await scrape(port)
        if (found := {name: values.get(name) for name in wanted}) == wanted:
            break
        await asyncio.sleep(0.05)
    assert found == wanted
    return values


async def test_metrics_are_off_unless_asked_for(server):
    await draw(await seated(server))
    assert (list(server.ports), server.host.readings()) == (["ssh"], [])


async def test_metrics_tell_what_happened_and_name_nobody(start):
    limits = "[ssh]\nmax_nodes = 3\ntrusted = []\nlogins_per_address = 1\n"
    server = await start(ON + limits, pulse=0.5)
    port = server.ports["metrics"]
    ann, guest = await seated(server, "annabel"), await seated(server, "guest")
    server.board.write(reports.file, server.board.call("elsewhere").player.id, "Hello")
    await (await server.call("late")).see("all nodes busy")
    assert [bool(await knock(server, "127.0.0.9")) for _ in range(2)] == [True, False]
    server.register("annabel", "sesame1")
    assert not await server.host.services.password_checker.verify("127.0.0.8", "annabel", "guess")
    await draw(ann)
    assert (await scrape(port))["key_seconds_count"] == 1
    await ann.press("xe", "GAME OVER")
    await guest.press("ii", "solver")

    values = await scrape_until(
        port,
        {
            "callers ssh": 2,
            "callers door": 0,
            "board_callers ssh": 3,
            "board_open_reports": 1,
            "max_nodes": 3,
            "sign_ins_total ssh player": 1,
            "sign_ins_total ssh guest": 1,
            "refusals_total no_node": 1,
            "refusals_total address_limit": 1,
            "refusals_total wrong_password": 1,
            "games_dealt_total tripeaks scored": 1,
            "games_dealt_total tripeaks practice": 1,
            "games_ended_total resigned tripeaks scored": 1,
            "save_queue": 0,
            "solver_jobs": 0,
            "workers": 1,
        },
    )
    assert values["solver_seconds_count"] > 0 < values["event_loop_lag_seconds_count"]
    _, text = await fetch(port, "/metrics")
    assert not re.search(r"annabel|elsewhere|127\.0", text)
    rules, manual = ((DEPLOY / name).read_text() for name in ("alerts.yaml", "../docs/metrics.md"))
    assert set(re.findall(r"carddoor_\w+", rules)) <= set(re.findall(r"^\w+", text, re.M))
    assert all(f"| `{name}` |" in manual for name in re.findall(r"# TYPE carddoor_(\w+)", text))


@pytest.mark.sqlite
async def test_health_follows_the_database_whatever_else_is_sent_to_the_port(start, tmp_path):
    server = await start(ON, poll=0.05)
    port, database = server.ports["metrics"], server.board.places.database
    idlers = [await asyncio.open_connection("127.0.0.1", port) for _ in range(40)]
    for (reader, writer), rubbish in zip(
        idlers[-2:], (b"\xff\r\n\r\n", b"x" * 17_000), strict=True
    ):
        writer.write(rubbish)
        assert (await reader.read()).split()[1] == b"400"
    assert await fetch(port, "/health") == (200, "ok\n")
    assert (await fetch(port, "/"))[0] == 404
    for _, writer in idlers:
        writer.close()
    database.rename(tmp_path / "away")
    await eventually(lambda: server.host.services.out_of_service)
    assert await fetch(port, "/health") == (503, "database_lost cannot_read\n")
    (tmp_path / "away").rename(database)
    await eventually(lambda: not server.host.services.out_of_service)
    assert await fetch(port, "/health") == (200, "ok\n")


@pytest.mark.slow
async def test_workers_are_added_up_and_a_dead_ones_counts_and_reloaded_settings_live_on(
    make_board,
):
    board = make_board(ON, Clock())
    async with as_process(board, "--workers", "2") as server:
        port = int(re.search(r"\[metrics\] is on \S+ port (\d+)", server.log())[1])
        first, second = workers(server)
        for worker, handle in ((first, "ann"), (second, "bob")):
            with only(server, worker):
                await seated(server, handle)
        with board.places.config.open("a") as settings:
            settings.write("[ssh]\nmax_nodes = 7")
        board.write(reloading.ask)
        both = {"workers": 2, "callers ssh": 2, "sign_ins_total ssh player": 2, "max_nodes": 7}
        await scrape_until(port, both)
        await eventually(lambda: server.log().count("Reloaded the settings") == 2)
        await scrape(port)
        board.places.config.write_text("half edited")
        for worker in (first, second):
            worker.kill()
        await scrape_until(port, both | {"callers ssh": 0})
        assert await fetch(port, "/health") == (200, "ok\n")
    assert "Traceback" not in server.log()


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not installed")
def test_prometheus_accepts_the_alert_rules():
    command = ["promtool", "check", "rules", DEPLOY / "alerts.yaml"]
    assert "SUCCESS" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
