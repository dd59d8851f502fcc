"""database.url, as far as it can be tried without a server."""

import socket
import subprocess
import sys

import pytest

SECRET = "hunter2"


@pytest.fixture
def with_url(run, tmp_path):
    def with_url(url, *command):
        (tmp_path / "carddoor.toml").write_text(f"[database]\nurl = {url}\n")
        return run(*command, "--data-dir", tmp_path)

    return with_url


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://owl:hunter2@db/cards", "postgresql://owl:***@db/cards"),
        ("postgres://owl:a:hunter2%40@[::1]:5433,b/cards", "postgres://owl:***@[::1]:5433,b/cards"),
        ("postgresql://db/cards?password=hunter2", "postgresql://db/cards?password=***"),
        ("postgresql://owl@db:5433/cards", "postgresql://owl@db:5433/cards"),
    ],
)
def test_config_hides_the_password(with_url, url, shown):
    for options in ([], ["--json"]):
        assert f'"{shown}"' in with_url(f'"{url}"', "config", *options).stdout


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ('"mysql://owl:hunter2@db/cards"', "like postgresql://USER"),
        ('"postgresql://owl:a@hunter2@db/cards"', "%40"),
        ('"postgresql://owl:a/hunter2@db/cards"', "%2F"),
        ('"postgresql://owl:hunter2/cards"', "like postgresql://USER"),
        ('"host=db password=hunter2"', "like postgresql://USER"),
        ('"postgresql://owl:%hunter2@db/cards"', "write a % in the password as %25"),
        ('"postgresql://owl:hunter2@127.0.0.1:PORT/cards"', "port PORT: Connection refused."),
    ],
)
def test_a_wrong_url_gets_one_line_without_the_password(with_url, tmp_path, url, cause):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = str(unused.getsockname()[1])
        result = with_url(url.replace("PORT", port), "who")
    [line] = result.stderr.splitlines()
    assert (result.exit_code, cause.replace("PORT", port) in line, SECRET in line) == (
        1,
        True,
        False,
    )
    assert not (tmp_path / "carddoor.db").exists()


@pytest.mark.slow
def test_a_missing_driver_is_named(tmp_path):
    (tmp_path / "carddoor.toml").write_text('[database]\nurl = "postgresql://127.0.0.1:1/cards"')
    without = "import sys; sys.modules['psycopg'] = None; from cardsysop.cli import main; main()"
    command = [sys.executable, "-c", without, "who", "--data-dir", tmp_path]
    [line] = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert line.endswith("Run: pip install 'carddoor[postgres]'")
