"""`cardsysop report` reads, answers and closes what players have sent."""

from datetime import tzinfo

import click

from carddoor.features.moderation import reports
from carddoor.features.moderation.reports import Report
from cardsysop import output
from cardsysop.context import as_sysop, opened_site
from cardsysop.parameters import NUMBER, json_option, reason_option

_id_argument = click.argument("report_id", metavar="ID", type=NUMBER)


@click.group()
def report() -> None:
    """Read what players have sent with /report and /sysop, answer it and close it.

    \b
    Examples:
      cardsysop report list
      cardsysop report answer 3 "Thank you. He is muted."
      cardsysop report close 3
    """


@report.command("list", short_help="List the open reports, oldest first.")
@click.option("--all", "closed_too", is_flag=True, help="Closed ones too, which are kept 90 days.")
@json_option
def list_reports(closed_too: bool, as_json: bool) -> None:
    """List the open reports and feedback. The lines under a report were quoted by the server.

    \b
    Examples:
      cardsysop report list
      cardsysop report list --all --json
    """
    with opened_site() as site, site.reading() as tx:
        found = reports.listed(tx, as_sysop(), closed_too)
    if as_json:
        output.json_array(each.public() for each in found)
        return
    for each in found:
        _print(each, site.settings.zone)
    if not found:
        output.say("There are no reports." if closed_too else "No report is open.")


def _print(each: Report, zone: tzinfo) -> None:
    what = f"reports {each.about}" if each.about else "writes to you"
    if each.about and not each.about_id and not each.closed:
        what += ", who has since deleted their account"
    when = output.moment(each.at, zone) + ", closed" * each.closed
    output.say(f"Report {each.id} ({when}): {each.by} {what}: {each.text}", "bold")
    if each.quoted:
        rows = (
            (output.moment(at, zone), f"to {each.by if private else 'the wall'}", text)
            for at, private, text in each.quoted
        )
        output.table(("", "", ""), rows, indent=2)


@report.command(short_help="Answer whoever sent a report.")
@_id_argument
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def answer(report_id: int, words: tuple[str, ...]) -> None:
    """Send a line to whoever sent a report, now or at their next call. The report stays open.

    \b
    Example:
      cardsysop report answer 3 "Thank you. He is muted."
    """
    with opened_site() as site, site.writing() as tx:
        answered = reports.answer(tx, as_sysop(), report_id, " ".join(words))
    output.say(f"Answered {answered.by}, who will see it now or at their next call.")


@report.command(short_help="Close a report.")
@_id_argument
@reason_option
def close(report_id: int, reason: str) -> None:
    """Close a report. Nobody is told.

    \b
    Example:
      cardsysop report close 3
    """
    with opened_site() as site, site.writing() as tx:
        reports.close(tx, as_sysop(), report_id, reason)
    output.say(f"Closed report {report_id}.")
