"""Scripts read the wall with `ssh HOST wall`, and write on it with `ssh HOST say`."""

import json
from functools import partial

from carddoor.app.commands import Printout, Verb, listing
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.talk import addressing, wall


def _wall(tx: Transaction, as_json: bool) -> list[str]:
    wall.check_open(tx)
    lines, zone = wall.latest(tx), tx.settings.zone
    if as_json:
        return [json.dumps([line.public() for line in lines])]
    said = [
        f"{each.at.astimezone(zone):%Y-%m-%d %H:%M}  {each.user}: {each.text}" for each in lines
    ]
    return said or ["Nothing is on the wall."]


def _say(rest: str, settings: Settings) -> Printout | None:
    def say(tx: Transaction, account_id: int | None) -> list[str]:
        reading = addressing.read(rest, addressing.Aim())
        if reading.verb in ("quiet", "help", "ignore", "unignore", "added"):
            raise Refusal("That command is for the wall or a table. /wall TEXT says it to all.")
        sent = addressing.deliver(tx, account_id, rest, reading)
        return [f"Sent to {sent[0].to}."] if sent else []

    return Printout(say, writes=True) if rest else None


WALL = Verb("wall", "[--json]", "read the wall", partial(listing, _wall))
SAY = Verb("say", "TEXT", "write on the wall", _say)
