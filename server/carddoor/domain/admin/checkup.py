"""Checks the health of a board's files, database and scores, for `cardsysop doctor`."""

import os
import shlex
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain.admin import score_check
from carddoor.domain.admin.score_check import Report
from carddoor.domain.site import Site
from carddoor.plaintext import plural
from carddoor.store.database import Unavailable
from carddoor.store.migrations import MIGRATIONS
from carddoor.store.schema.comparing import missing_from_schema

MOST_DETAILS = 20

_OTHERS = stat.S_IROTH | stat.S_IWOTH
_GROUP = stat.S_IRGRP | stat.S_IWGRP
_RESTORE = "Put a backup in its place with `cardsysop restore`."


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "problem"]
    text: str
    details: tuple[str, ...] = ()


def problem(check: str, text: str, details: list[str]) -> Finding:
    if (more := len(details) - MOST_DETAILS) > 0:
        details = [*details[:MOST_DETAILS], f"and {more:,} more"]
    return Finding(check, "problem", text, tuple(details))


def permissions(places: Places, settings: Settings, host_keys: list[Path]) -> Finding:
    """A group may share the database, as a BBS's user does, but never the host keys."""
    database = [places.database.with_name(places.database.name + end) for end in ("", "-wal")]
    in_the_file = settings.database.has_password and "CARDDOOR_DATABASE__URL" not in os.environ
    secret = [places.config] if in_the_file else []
    faults = [
        *_exposed([places.data_dir, places.config], stat.S_IWOTH, "changed by anybody", "o-w"),
        *_exposed(secret, stat.S_IROTH, "read by anybody, password and all", "o="),
        *_exposed(database, _OTHERS, "opened by anybody", "o="),
        *_exposed(host_keys, _OTHERS | _GROUP, "opened by other users", "600"),
    ]
    for path in filter(os.path.exists, [places.data_dir, *database]):
        if not os.access(path, os.R_OK | os.W_OK):
            faults.append(f"{path} cannot be written by you. Run cardsysop as the board's user.")
    if faults:
        return problem("permissions", "Some files have the wrong permissions.", faults)
    return Finding("permissions", "ok", "The database and the host keys are private.")


def _exposed(paths: list[Path], bits: int, risk: str, mode: str) -> Iterator[str]:
    for path in filter(os.path.exists, paths):
        if path.stat().st_mode & bits:
            yield f"{path.name} can be {risk}: chmod {mode} {shlex.quote(str(path))}"


def schema(site: Site) -> Finding:
    with site.database.reading() as connection:
        if missing := missing_from_schema(connection):
            return problem("schema", f"The database has been altered. {_RESTORE}", missing)
    return Finding("schema", "ok", f"Version {MIGRATIONS.latest}, as this release expects.")


def integrity(site: Site) -> Finding:
    try:
        with site.database.reading() as connection:
            faults, verdict, cautions = site.database.examine(connection)
    except Unavailable as error:
        faults = [str(error)]
    if faults:
        return problem("integrity", f"The database is damaged. {_RESTORE}", faults)
    return Finding("integrity", "ok", verdict, tuple(cautions))


def games(site: Site, report: Report) -> Finding:
    replayed, mismatches, without_rules = score_check.replay_games(site, report)
    counted = [each for each in mismatches if not each.voided]
    if counted:
        text = (
            f"{len(counted):,} of {plural(replayed, 'game')} failed the replay."
            " `cardsysop game void ID` strikes one from the standings."
        )
        return problem("games", text, [f"Game {each.game_id}: {each.why}" for each in counted])
    if mismatches:
        text = f"{len(mismatches):,} of {plural(replayed, 'game')} failed the replay, all voided."
        return Finding("games", "warning", text)
    text = f"{plural(replayed, 'game')} replayed to the stored score."
    if without_rules:
        kept = (f"{rules}: {plural(count, 'game')}" for rules, count in without_rules.items())
        text += " Others are kept until their rules are installed again."
        return Finding("games", "warning", text, tuple(kept))
    return Finding("games", "ok", text)


def totals(site: Site, report: Report) -> Finding:
    if wrong := score_check.wrong_totals(site, report):
        text = (
            f"The totals of {plural(len(wrong), 'player')} differ from their games."
            " `cardsysop doctor --rebuild-totals` mends them."
        )
        return problem("totals", text, wrong)
    return Finding("totals", "ok", "Every total is the sum of its games and corrections.")
