"""The keys of the json format are a public interface: add to them, and change none."""

import json
from typing import Any

from carddoor.reports.bulletin import Bulletin
from carddoor.reports.sheet import Sheet


def as_json(bulletin: Bulletin) -> bytes:
    first = bulletin.sheets[0]
    period = first.when and f"{first.when:{'%Y-%m-%d' if first.kind.period == 'day' else '%Y-%m'}}"
    document = {
        "board": bulletin.board,
        "kind": first.kind.name,
        "title": bulletin.title,
        "period": period,
        **({"season": first.asked.season.id} if first.asked.season else {}),
        **({"member": first.board.tag} if first.board else {}),
        "updated": bulletin.updated.isoformat(timespec="seconds"),
        "tables": [_table(sheet) for sheet in bulletin.sheets],
    }
    return (json.dumps(document, indent=2) + "\n").encode()


def _table(sheet: Sheet) -> dict[str, Any]:
    return {
        "game": sheet.game.key,
        "highlights": [{"label": each.label, "text": each.text} for each in sheet.highlights],
        "scores": [{**row.public(), **sheet.extras(row)} for _, row in sheet.lines],
    }
