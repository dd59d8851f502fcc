import sys

import click

from carddoor.domain.admin import usage
from cardsysop import graphs, output
from cardsysop.context import opened_site
from cardsysop.parameters import json_option


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Graph the last 30 days of calls, new and returning players, and games by kind and by way in.

    A player is new on the day that they join, and returning on any later day that they call. Each
    graph is scaled to its own busiest day. Practice is not counted, nor are deleted players.

    \b
    Examples:
      cardsysop stats
      cardsysop stats --json | jq '.[] | [.day, .calls]'
    """
    with opened_site() as site, site.reading() as tx:
        days = usage.lately(tx)
    if as_json:
        output.json_array(map(vars, days))
        return
    blocks = graphs.BLOCKS[:-1] if sys.stdout.encoding.lower() == "utf-8" else " .:-=+*#"
    rows: list[tuple[object, ...]] = []
    for heading, group in graphs.groups(days):
        rows.append((output.cell(heading, "bold"), "", "", "", ""))
        for title, values in group:
            graph = output.cell(f"|{graphs.bars(values, blocks=blocks)[0]}|", "green")
            rows.append((f"  {title}", graph, values[-1], max(values), sum(values)))
    output.table(("", f" {days[0].day} to {days[-1].day}", ">Today", ">Most", ">Total"), rows)
