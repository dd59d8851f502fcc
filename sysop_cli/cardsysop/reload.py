import time
from collections import defaultdict

import click

from carddoor.config.loading import load_settings
from carddoor.domain.presence import processes, reloading
from carddoor.domain.presence.reloading import Outcome
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.options import chosen_places
from carddoor.terminal.artwork.gallery import Gallery
from cardsysop import output
from cardsysop.context import agree_timezone, log_action, opened_site

LOOK_EVERY = 0.05  # seconds


@click.command()
@click.option(
    "--wait",
    type=click.FloatRange(0, 3600),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for each process to answer.",
)
def reload(wait: float) -> None:
    """Have every running server and door take up changed settings and art. Nobody is dropped.

    A file with a mistake changes nothing. Settings that need a restart are named.

    \b
    Example:
      cardsysop reload
    """
    _check_the_files()
    with opened_site(any_timezone=True) as site:
        with site.writing() as tx:
            if not (asked := processes.running(tx)):
                output.say("Nothing is running. The settings are sound, for the next start.")
                return
            request = reloading.ask(tx)
            log_action(tx, "reloaded the settings")
        report(asked, _await_answers(site, request, asked, wait))
        agree_timezone(site)  # a server may have a settings file of its own


def _check_the_files() -> None:
    places = chosen_places()
    try:
        load_settings(places)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\nNothing has been reloaded.") from None
    for path, fault in Gallery(places.art).faults().items():
        output.note(f"{path} is skipped: {fault}")


def _await_answers(
    site: Site, request: int, asked: dict[int, str], wait: float
) -> dict[int, Outcome | None]:
    """Returns each process's outcome, or None if it is silent. Ended ones are left out."""
    deadline = time.monotonic() + wait
    while True:
        with site.reading() as tx:
            answers = reloading.answers(tx, request)
            silent = processes.alive(tx, asked.keys() - answers.keys())
        if not silent or time.monotonic() >= deadline:
            return {each: answers.get(each) for each in asked if each in answers or each in silent}
        time.sleep(LOOK_EVERY)


def report(names: dict[int, str], outcomes: dict[int, Outcome | None]) -> None:
    done = [outcome for outcome in outcomes.values() if outcome and not outcome.mistake]
    waiting = dict.fromkeys(name for outcome in done for name in outcome.need_restart)
    if done:
        # A door takes up a new port, which means nothing until the server does.
        taken = dict.fromkeys(name for each in done for name in each.taken if name not in waiting)
        count = "1 process" if len(done) == 1 else f"{len(done):,} processes"
        output.say(f"Reloaded {count}. Changed: {', '.join(taken) or 'no setting'}.")
    if waiting:
        output.say(f"Changed only by a restart: {', '.join(waiting)}.")
    failures = defaultdict(list)
    for process_id, outcome in outcomes.items():
        if outcome is None:
            failures["No answer yet from {}, which will reload on waking."].append(
                names[process_id]
            )
        elif outcome.mistake:
            failures["Nothing has changed in {}:\n" + outcome.mistake].append(names[process_id])
    if failures:
        lines = (words.replace("{}", ", ".join(whom), 1) for words, whom in failures.items())
        raise Refusal("\n".join(lines))
