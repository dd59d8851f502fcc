"""`cardsysop contest` adds, lists and ends contests."""

from datetime import tzinfo

import click

from carddoor.features.matches.contests import fixtures, honours, house, making, times
from carddoor.features.matches.contests.contest import Contest
from carddoor.features.matches.match import State
from carddoor.features.matches.stored import MATCHES
from carddoor.plaintext import plural
from carddoor.store.schema import StoredMatch
from cardsysop import output
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import GAME, NUMBER, json_option, whole_number


@click.group()
def contest() -> None:
    """In a contest everybody plays the same sealed deals, at any hour. The weekly cup needs none
    of these commands.

    \b
    Examples:
      cardsysop contest add "Spring Open" --game freecell --closes 3d
      cardsysop contest list
    """


@contest.command(short_help="Make a contest.")
@click.argument("title")
@click.option("--game", type=GAME, required=True, help="The solitaire that it is played at.")
@click.option("--deals", type=whole_number(1, fixtures.MOST_DEALS), help="1 to 20. Left out: 5.")
@click.option("--opens", metavar="WHEN", help="Left out: now.")
@click.option("--closes", metavar="WHEN", help="Left out: 7 days after it opens.")
@click.option("--board", metavar="TAG", help="Only for the callers of this member board.")
@click.option("--unlisted", is_flag=True, help="Only for those who are given its code.")
@json_option
def add(
    title: str,
    game: str,
    deals: int | None,
    opens: str | None,
    closes: str | None,
    board: str | None,
    unlisted: bool,
    as_json: bool,
) -> None:
    """Make a contest. WHEN is a day, a day and a time in the board's time zone, or a length of
    time such as 12h. A contest opens at the start of a day and closes at the end of one, and the
    length of time in --closes is counted from the opening.

    \b
    Examples:
      cardsysop contest add "Spring Open" --game freecell --closes 3d
      cardsysop contest add "Club night" --game tripeaks --opens 2h --closes 4h --unlisted
    """
    with opened_site() as site, site.writing() as tx:
        opens_at = tx.now if opens is None else times.opening(tx, opens)
        closes_at = None if closes is None else times.closing(tx, closes, opens_at)
        terms = (deals or fixtures.USUAL_DEALS, opens_at, closes_at, board, not unlisted)
        made = making.add(tx, title, game, *terms)
        log_action(tx, f'added contest {made.id}: "{made.title}", {made.game_title}')
        whole, zone = Contest.get(tx, made.id), site.settings.zone
    if as_json:
        output.json_object(whole.public())
        return
    output.say(
        f'Contest {made.id}, "{made.title}": {plural(made.deals, "deal")} of {made.game_title}.'
    )
    opening, closing = (output.moment(at, zone) for at in (made.opens_at, made.closes_at))
    output.facts([("Opens", opening), ("Closes", closing), ("Code", made.code)], indent=2)


@contest.command("list", short_help="List contests and cups, oldest first.")
@json_option
def list_contests(as_json: bool) -> None:
    """List the cups, your contests and players' own, oldest first. `cardsysop match show ID` has
    the scores of one.

    \b
    Example:
      cardsysop contest list --json
    """
    with opened_site() as site:
        site.write(making.bring_up)
        house.finish_closed(site)
        with site.reading() as tx:
            ids = sorted(
                tx.values(
                    MATCHES.where(StoredMatch.kind == Contest.kind).with_only_columns(
                        StoredMatch.id
                    )
                )
            )
            found = (Contest.get(tx, each) for each in ids)
            if as_json:
                output.json_array((each.public() for each in found), spool=True)
            elif ids:
                headings = (">ID", "Title", "Game", "Code", "Opens", "Closes", ">Players", "Result")
                output.table(headings, (_cells(each, site.settings.zone) for each in found))
            else:
                output.say("There are no contests.")


def _cells(found: Contest, zone: tzinfo) -> tuple[object, ...]:
    fixture = found.fixture
    dates = (output.moment(at, zone) for at in (fixture.opens_at, fixture.closes_at))
    return (
        str(found.id),
        found.title,
        found.game_title,
        found.code,
        *dates,
        found.field.placed,
        _result(found),
    )


def _result(found: Contest) -> str:
    won = found.state is State.FINISHED and honours.winners(found.field)
    return "voided" if found.voided else f"{won} won" if won else str(found.state)


@contest.command(short_help="Close a contest now.")
@click.argument("contest_id", metavar="ID", type=NUMBER)
def end(contest_id: int) -> None:
    """Close a contest now, and declare its result. Deals in progress end with their points. To end
    one with no result, use `cardsysop match void`.

    \b
    Example:
      cardsysop contest end 7
    """
    with opened_site() as site:
        with site.writing() as tx:
            title = making.end(tx, contest_id).title
            log_action(tx, f'ended contest {contest_id}: "{title}"')
        house.finish_closed(site)
        with site.reading() as tx:
            ended = Contest.get(tx, contest_id)
    won = honours.winners(ended.field)
    result = (
        f"{won} won"
        if won
        else "It had not opened"
        if ended.state is State.LAPSED
        else "Nobody won"
    )
    output.say(f'Contest {contest_id}, "{title}", has ended. {result}.')
