import shlex
from collections.abc import Iterator
from contextlib import closing

import click

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.config.template import commented_file
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.options import chosen_places
from carddoor.store.files import is_there
from carddoor.transports.ssh import host_keys
from cardsysop import output
from cardsysop.context import clock, log_action


@click.command()
def init() -> None:
    """Start a board: a commented settings file, the database, the SSH host keys, and a directory
    for your own screens. Whatever is there already is kept, so this is safe to repeat.

    \b
    Examples:
      cardsysop init
      cardsysop init --data-dir /srv/cards --config /etc/carddoor.toml
    """
    places = chosen_places()
    parts = [
        ("Settings", places.config),
        *(("Host key", places.data_dir / name) for name in host_keys.KINDS),
        ("Screens", places.art),
    ]
    try:
        new = [path for _, path in parts if not is_there(path)]
        _make_files(places)
    except OSError as error:
        raise Refusal(f"Cannot create {error.filename}: {error.strerror}.") from None
    with closing(Site.open(places, create=True, clock=clock())) as site:
        host_keys.load_host_keys(places.data_dir)
        made = [path.name for path in new]
        if site.database.is_new:
            made.append("the database" if site.settings.database.url else places.database.name)
        if made:
            with site.writing() as tx:
                log_action(tx, f"init created {output.listed(made)}")
    states = {True: output.cell("created", "green"), False: output.cell("kept", "dim")}
    rows = [(name, states[path in new], str(path)) for name, path in parts]
    rows.insert(1, ("Database", states[site.database.is_new], str(site.database)))
    output.table(("", "", ""), rows)
    output.say()
    output.say("Every setting is explained in the settings file. Next:")
    output.facts(_next_steps(places, site.settings.ssh.port), indent=2)


def _make_files(places: Places) -> None:
    if places.config.exists():
        load_settings(places)  # a faulty file stops us before anything is made
    places.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    places.art.mkdir(exist_ok=True)
    if not places.config.exists():
        places.config.parent.mkdir(parents=True, exist_ok=True)
        places.config.touch(0o660, exist_ok=False)  # the database's password may be put in it
        places.config.write_text(commented_file(), encoding="utf-8")


def _next_steps(places: Places, port: int) -> Iterator[tuple[str, str]]:
    serve = ["carddoor", "serve"]
    if places.data_dir != Places.choose(None, None).data_dir:
        serve += ["--data-dir", str(places.data_dir)]
    if places.named_config:
        serve += ["--config", str(places.named_config)]
    yield "Start the server", shlex.join(serve)
    yield "Call it", f"ssh -p {port or 'PORT'} localhost"
