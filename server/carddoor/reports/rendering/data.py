"""The json format. Its keys are a public interface: add to them, and change none."""

import json
from typing import Any

from carddoor.domain.scores.standings import Standing
from carddoor.features.matches.duels import ratings
from carddoor.reports.bulletin import Bulletin
from carddoor.reports.sheet import Sheet
from carddoor.reports.sheets import BY_DAY


def as_json(bulletin: Bulletin) -> bytes:
    first = bulletin.sheets[0]
    period = first.when and f"{first.when:{'%Y-%m-%d' if first.kind in BY_DAY else '%Y-%m'}}"
    document = {
        "board": bulletin.board,
        "kind": first.kind,
        "title": bulletin.title,
        "period": period,
        **({"season": first.season} if first.season else {}),
        **({"member": first.board.tag} if first.board else {}),
        "updated": bulletin.updated.isoformat(timespec="seconds"),
        "tables": [_table(sheet) for sheet in bulletin.sheets],
    }
    return (json.dumps(document, indent=2) + "\n").encode()


def _table(sheet: Sheet) -> dict[str, Any]:
    return {
        "game": sheet.game.key,
        "highlights": [{"label": each.label, "text": each.text} for each in sheet.highlights],
        "scores": [line.standing.public() | _extras(sheet, line.standing) for line in sheet.lines],
    }


def _extras(sheet: Sheet, standing: Standing) -> dict[str, Any]:
    match sheet.kind:
        case "daily":
            return {"made_up": standing.made_up}
        case "champions":
            return {"day": f"{standing.when:%Y-%m-%d}"}
        case "all-time":
            return {"month": f"{standing.when:%Y-%m}"}
        case "daily-deal":
            return {"streak": sheet.streaks[standing.account_id], "tie_break": standing.tie_break}
        case "form":
            return {"form": standing.points, "days": standing.days}
        case "league":
            board, best, players = sheet.teams[standing.account_id]
            counted = [row.public() for row in best]
            return {"board": board.name, "tag": board.tag, "players": players, "best": counted}
        case "ratings":
            return ratings.public(standing)
        case "top-ten" | "last-month":
            return {}
