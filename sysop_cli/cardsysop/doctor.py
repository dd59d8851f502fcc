import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict

import click

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.domain import maintenance
from carddoor.domain.admin import checkup, score_check
from carddoor.domain.admin.checkup import Finding
from carddoor.domain.presence import processes
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.features.moderation import house_rules, reports
from carddoor.options import chosen_places
from carddoor.plaintext import plural
from carddoor.transports.ssh import host_keys
from cardsysop import output
from cardsysop.context import clock, log_action
from cardsysop.parameters import json_option

_STYLES = {"ok": "green", "warning": "bold yellow", "problem": "bold red"}


@click.command()
@click.option("--rebuild-totals", is_flag=True, help="Add up afresh any totals that are wrong.")
@json_option
def doctor(rebuild_totals: bool, as_json: bool) -> None:
    """Check the settings, the plug-ins, the permissions, the host keys and the database, replay
    every game against its score, and add up every total. People may play meanwhile. The exit status
    is 1 if there is a problem.

    \b
    Examples:
      cardsysop doctor
      cardsysop doctor --rebuild-totals
    """
    findings = []
    for finding in _examine(chosen_places(), rebuild_totals):
        findings.append(finding)
        if not as_json:
            _print(finding)
    if as_json:
        output.json_array(map(asdict, findings))
    if failed := [each.check for each in findings if each.status == "problem"]:
        raise Refusal(f"{plural(len(failed), 'check')} failed: {output.listed(failed)}.")


def _print(finding: Finding) -> None:
    status = output.cell(finding.status.ljust(7), _STYLES[finding.status])
    rows = [(status, finding.check.ljust(11), finding.text)]
    output.table(("", "", ""), [*rows, *(("", "", detail) for detail in finding.details)])


def _examine(places: Places, rebuild_totals: bool) -> Iterator[Finding]:
    try:
        settings = load_settings(places)
        source = places.config if places.config.exists() else "There is no file: defaults apply."
    except Refusal as refusal:
        settings = Settings.model_construct()
        yield _refused("settings", refusal)
    else:
        if not (settings.database.url or os.access(places.database, os.F_OK)):
            Site.open(places, create=False)  # refuses, saying where it looked
        yield Finding("settings", "ok", str(source))
    yield _plug_ins(settings)
    yield checkup.permissions(
        places, settings, [places.data_dir / name for name in host_keys.KINDS]
    )
    yield _host_keys(places)
    try:
        with closing(Site.open(places, create=False, settings=settings, clock=clock())) as site:
            yield from _examine_database(site, rebuild_totals)
    except Refusal as refusal:
        yield _refused("database", refusal)


def _refused(check: str, refusal: Refusal) -> Finding:
    first, *rest = str(refusal).splitlines()
    return checkup.problem(check, first, rest)


def _timezone(site: Site) -> Iterator[Finding]:
    with site.reading() as tx:
        try:
            processes.check_timezone(tx)
        except Refusal as refusal:
            yield _refused("timezone", refusal)


def _the_room(site: Site) -> Iterator[Finding]:
    with site.reading() as tx:
        waiting = reports.count_open(tx)
    if waiting:
        yield Finding(
            "reports", "warning", f"{plural(waiting, 'open report')}: `cardsysop report list`."
        )
    else:
        yield Finding("reports", "ok", "No report is open.")
    try:
        house_rules.paragraphs(site.places.data_dir)
    except Refusal as refusal:
        yield _refused("rules", refusal)


def _plug_ins(settings: Settings) -> Finding:
    titles = [game.title for game in settings.games] + [game.title for game in settings.tables]
    offered = f"Players are offered {output.listed(titles) or 'no game'}."
    is_well = titles and not settings.warnings
    return Finding("plug-ins", "ok" if is_well else "warning", offered, tuple(settings.warnings))


def _host_keys(places: Places) -> Finding:
    if not all((places.data_dir / name).exists() for name in host_keys.KINDS):
        return Finding("host keys", "warning", "Missing. The server makes new ones as it starts.")
    try:
        first, *_ = host_keys.load_host_keys(places.data_dir)
    except Refusal as refusal:
        return _refused("host keys", refusal)
    return Finding("host keys", "ok", first.get_fingerprint())


def _examine_database(site: Site, rebuild_totals: bool) -> Iterator[Finding]:
    for check in (checkup.integrity, checkup.schema):
        with output.progress_bar("Reading the database"):
            finding = check(site)
        yield finding
        if finding.status == "problem":
            return  # nothing read from it could be trusted
    yield from _timezone(site)
    with site.reading() as tx:
        closure = maintenance.current(tx)
    if closure:
        yield Finding("maintenance", "warning", closure.words(tx.now))
    yield from _the_room(site)
    totals = _mend if rebuild_totals else checkup.totals
    for label, long_check in (("Adding up totals", totals), ("Replaying games", checkup.games)):
        with output.progress_bar(label) as report:
            finding = long_check(site, report)
        yield finding


def _mend(site: Site, report: score_check.Report) -> Finding:
    if not (mended := score_check.mend_totals(site, report)):
        return Finding("totals", "ok", "None needed rebuilding.")
    with site.writing() as tx:
        log_action(tx, f"rebuilt the totals of {plural(len(mended), 'player')}")
    return Finding("totals", "ok", f"Rebuilt those of {output.listed(mended)}.")
