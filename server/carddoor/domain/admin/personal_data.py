"""Gathers all that the board holds on one player, for them or the sysop to export."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import forgetting, linking
from carddoor.domain.admin.holdings import PLAYER_DATA, Holding, rows_of
from carddoor.domain.play import records, sealing
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import json_text
from carddoor.store import schema
from carddoor.store.schema import Account, Call, Node, StoredGame


def _account(tx: Transaction, account_id: int) -> dict[str, Any]:
    row = accounts.row_of(tx, account_id)
    player = accounts.Player.of(tx, row)
    return {
        "joined": row.created_at,
        "joined_from": row.created_from,
        "has_password": player.has_password,
        "ranked": player.ranked,
        "moderator": player.moderator,
        "options": player.preferences.chosen(),
    }


_OF_A_GAME = (
    "id game mode day dealt_on version options score voided started_at ended_at ending match_id"
)


def _games(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    games = []
    for record in list(records.search(tx, account_id=account_id)):
        # An unfinished game has cards that even its own player has not seen.
        is_sealed = not record.finished or sealing.is_sealed(tx, record)
        games.append(
            {name: getattr(record, name) for name in _OF_A_GAME.split()}
            | {"sealed": is_sealed}
            | {
                name: None if is_sealed else getattr(record, name).split()
                for name in ("cards", "moves")
            }
        )
    return games


def _doing(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    nodes = select(Node.call_id, Node.doing).join(Call).where(Call.account_id == account_id)
    return [row._asdict() for row in tx.rows(nodes)]


def _log(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """Leaves out the lines of the sysop and moderators, which may tell who made a report."""
    lines = forgetting.own_lines(tx, accounts.row_of(tx, account_id).handle)
    return [{"at": line.at, "kind": line.kind, "text": line.text} for line in lines]


def _bbs(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    return [identity._asdict() for identity in linking.identities(tx, account_id)]


_OWN = (
    Holding("account", (Account,), _account),
    rows_of("keys", schema.PublicKey.account_id, "fingerprint key comment added_at"),
    rows_of("pending_keys", schema.PendingKey.account_id, "fingerprint added_at"),
    rows_of("browsers", schema.StoredBrowser.account_id, "name signed_in_at used_at"),
    rows_of("sign_in_links", schema.SignInLink.account_id, "expires_at"),
    Holding("bbs", (schema.DoorIdentity,), _bbs),
    rows_of(
        "calls", Call.account_id, "id via address board bbs_node node started_at ended_at ending"
    ),
    Holding("doing", (Node,), _doing),
    rows_of("notices", schema.StoredNotice.account_id, "at text", schema.StoredNotice.text != ""),
    Holding("log", (schema.LogEntry,), _log),
    Holding("games", (StoredGame,), _games),
    rows_of("season_totals", schema.SeasonTotal.account_id, "season_id game points played won"),
    rows_of("day_totals", schema.DayTotal.account_id, "game day made_up points played won"),
    rows_of("form_totals", schema.FormTotal.account_id, "season_id points played won days"),
    rows_of("summaries", schema.StoredSummary.account_id, "name before_month"),
    rows_of(
        "corrections",
        schema.Correction.account_id,
        "at season_id day points played won games_left last_played",
    ),
    rows_of("deal_codes", schema.DealCode.made_by, "code game made_on score"),
)


def holdings() -> Iterator[Holding]:
    yield from (*_OWN, *(holding for data in PLAYER_DATA for holding in data.exported))


def export(tx: Transaction, account_id: int) -> str:
    """Returns one JSON object in ASCII, with each item of its lists on a line of its own."""
    found = {
        "board": tx.settings.board_name,
        "user": accounts.row_of(tx, account_id).handle,
        "exported_at": tx.now,
        **{holding.name: holding.read(tx, account_id) for holding in holdings()},
    }
    parts = (f"{json_text(name)}: {_laid_out(value)}" for name, value in found.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _laid_out(value: Any) -> str:
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(json_text, value)) + "\n]"
    return json_text(value)
