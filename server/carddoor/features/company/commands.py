"""Answers `ssh HOST who`."""

import json
from functools import partial

from carddoor.app.commands import Verb, listing
from carddoor.domain.presence import roster
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import fit


def _who(tx: Transaction, as_json: bool) -> list[str]:
    callers = roster.who(tx)
    if as_json:
        return [json.dumps([caller.public() for caller in callers])]
    if not callers:
        return ["Nobody is on."]
    rows = [
        f"{each.node:>4}  {fit(each.user, 24)}  {each.doing}{each.origin.label}" for each in callers
    ]
    return [f"Node  {'Player':<24}  Doing", *rows]


WHO = Verb("who", "[--json]", "who is on", partial(listing, _who))
