from dataclasses import asdict
from datetime import tzinfo
from typing import Any

import click

from carddoor.domain.accounts import accounts, keys
from carddoor.domain.admin import corrections, linking, log_reader, members
from carddoor.domain.scores import progress, statistics
from carddoor.domain.transaction import Transaction
from carddoor.features.badges import earned
from carddoor.features.moderation import sanctions
from carddoor.features.moderation.sanctions import Sanction
from carddoor.games.catalog import GAMES, title_of
from cardsysop import output
from cardsysop.completion import handle_argument
from cardsysop.context import opened_site
from cardsysop.parameters import json_option
from cardsysop.user.edit import LABELS, told_options
from cardsysop.user.key import key_json
from cardsysop.user.listing import remarks

LATEST_CALLS = 5

_COLUMNS = {
    "rank": ">Rank",
    "points": ">Points",
    "played": ">Played",
    "won": ">Won",
    "games_left": ">Left",
    "last_played": "Last played",
    "all_time_points": ">All seasons",
}


@click.command(short_help="Show all about one player.")
@handle_argument
@json_option
def show(handle: str, as_json: bool) -> None:
    """Show a player's account, options, scores, badges, corrections, mutes, locks and latest calls,
    and any other accounts that have called from the same address.

    \b
    Example:
      cardsysop user show nightowl
    """
    with opened_site() as site, site.reading() as tx:
        player = accounts.require(tx, handle)
        member = members.member(tx, player.id)
        details: dict[str, Any] = {
            "keys": [key_json(key) for key in keys.of_account(tx, player.id)],
            "bbs": [each._asdict() for each in linking.identities(tx, player.id)],
            "options": player.preferences.chosen(),
            "games": {game: _figures(tx, player.id, game) for game in GAMES},
            "badges": [each.public() for each in earned.of_player(tx, player.id)],
            "corrections": corrections.history(tx, player.id),
            "sanctions": [each._asdict() for each in sanctions.history(tx, player.id)],
            "latest_calls": [
                {"at": line.at, "text": line.text}
                for line in log_reader.latest(tx, LATEST_CALLS, ["call"], player)
            ],
            "same_address": members.neighbours(tx, player.id),
        }
    if as_json:
        output.json_object(asdict(member) | details)
    else:
        _print_account(member, details, site.settings.zone)
        _print_history(details, site.settings.zone)


def _figures(tx: Transaction, account_id: int, game: str) -> dict[str, Any]:
    return {
        "rank": progress.of_player(tx, account_id, game).rank,
        **asdict(corrections.figures(tx, account_id, game)),
        "all_time_points": statistics.of_player(tx, account_id, game).points,
    }


def _print_account(member: members.Member, details: dict[str, Any], zone: tzinfo) -> None:
    output.say(member.user, "bold")
    output.facts(
        [
            *(("Status", output.cell(remark, "yellow")) for remark in remarks(member)),
            ("Joined", output.moment(member.joined, zone)),
            ("Calls", member.calls),
            ("Password", "set" if "password" in member.ways_in else None),
            *(("Key", f"{key['fingerprint']} {key['comment']}") for key in details["keys"]),
            *(("BBS", f"{each['external_id']} on {each['board']}") for each in details["bbs"]),
            ("Options", told_options(details["options"]) or None),
        ],
        indent=2,
    )
    output.heading("This season")
    output.table(
        ("Game", *_COLUMNS.values()),
        (
            (title_of(game), *(figures[name] for name in _COLUMNS))
            for game, figures in details["games"].items()
        ),
        indent=2,
    )


def _print_history(details: dict[str, Any], zone: tzinfo) -> None:
    sections = {
        "Badges": [
            (output.moment(badge["earned_at"], zone), badge["title"]) for badge in details["badges"]
        ],
        "Corrections": [
            (output.moment(entry["at"], zone), _correction(entry))
            for entry in details["corrections"]
        ],
        "Mutes and locks": [
            (output.moment(entry["at"], zone), _sanction(Sanction(**entry)))
            for entry in details["sanctions"]
        ],
        "Latest calls": [
            (output.moment(call["at"], zone), call["text"]) for call in details["latest_calls"]
        ],
        "Others from the same address": [
            (address, output.listed(users, most=20))
            for address, users in details["same_address"].items()
        ],
    }
    for title, lines in sections.items():
        if lines:
            output.heading(title)
            output.facts(lines, indent=2)


def _correction(entry: dict[str, Any]) -> str:
    parts = [
        f"{label} {value:+,}" if isinstance(value, int) else f"{label} {value}"
        for name, label in LABELS.items()
        if (value := entry[name]) is not None
    ]
    return f"{title_of(entry['game'])}: {', '.join(parts)}"


def _sanction(entry: Sanction) -> str:
    return f"{entry.worded} by {entry.by}{entry.reason and ': '}{entry.reason}"
