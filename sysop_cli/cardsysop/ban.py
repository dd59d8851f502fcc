from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

import click

from carddoor.domain.accounts import addresses, bans
from carddoor.domain.accounts.addresses import Network
from carddoor.domain.presence import roster
from carddoor.errors import Refusal
from cardsysop import output
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import SPAN, json_option

LONGEST_REASON = 200


@click.group()
def ban() -> None:
    """Keep addresses and ranges off the server. A BBS looks after its own callers.

    \b
    Examples:
      cardsysop ban add 192.0.2.7 --for 7d
      cardsysop ban list
    """


@ban.command(short_help="Ban an address or a range.")
@click.argument("address")
@click.option("--for", "span", type=SPAN, help="Such as 30m, 12h, 7d or 2w. Default: for good.")
@click.option("--reason", default="", metavar="TEXT", help="A note for yourself.")
def add(address: str, span: timedelta | None, reason: str) -> None:
    """Ban an address or a range, and disconnect whoever is on from it. Banning it again replaces
    the expiry and the reason.

    \b
    Examples:
      cardsysop ban add 192.0.2.7 --for 7d --reason "guessing passwords"
      cardsysop ban add 2001:db8:1:2::/64
    """
    network = bans.parse_network(address)
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"That reason is {len(reason):,} characters; the most is {LONGEST_REASON}.")
    with opened_site() as site, site.writing() as tx:
        expiry = tx.now + span if span else None
        bans.add(tx, network, reason, expiry)
        term = f"until {output.moment(expiry, site.settings.zone)}" if expiry else "for good"
        log_action(tx, f"banned {shown(network)} {term}{reason and ': '}{reason}")
        caught = [
            f"{each.user} on node {each.node}"
            for each in roster.who(tx)
            if each.origin.address and addresses.within(each.origin.address, [network])
        ]
    output.say(f"Banned {shown(network)} {term}.")
    if caught:
        output.say(f"Disconnecting {output.listed(caught)}.")


@ban.command("list", short_help="List the bans in force.")
@json_option
def list_bans(as_json: bool) -> None:
    """List the bans in force.

    \b
    Example:
      cardsysop ban list
    """
    with opened_site() as site, site.reading() as tx:
        in_force, when = bans.in_force(tx), partial(output.moment, zone=site.settings.zone)

    def until(end: datetime | None) -> str:
        return when(end) if end else "for good"

    rows = ((shown(b.network), when(b.added_at), until(b.expires_at), b.reason) for b in in_force)
    data = map(asdict, in_force) if as_json else None
    output.listing(("Address", "Since", "Until", "Reason"), rows, "No address is banned.", data)


@ban.command(short_help="Lift a ban.")
@click.argument("address")
def remove(address: str) -> None:
    """Lift a ban. Name the address or the range as `ban list` shows it.

    \b
    Example:
      cardsysop ban remove 192.0.2.7
    """
    network = bans.parse_network(address)
    with opened_site() as site, site.writing() as tx:
        others = output.listed(
            shown(each.network)
            for each in bans.in_force(tx)
            if each.network != network and each.network.overlaps(network)
        )
        overlap = f" It overlaps the ban on {others}." if others else ""
        try:
            bans.remove(tx, network)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{overlap}") from None
        log_action(tx, f"lifted the ban on {shown(network)}")
    output.say(f"Lifted the ban on {shown(network)}.{overlap}")


def shown(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)
