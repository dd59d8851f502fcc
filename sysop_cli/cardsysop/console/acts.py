"""What the console's keys do. Each act asks its questions, and is then one logged transaction."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import click

from carddoor.domain.accounts.measures import MEASURES, Measure
from carddoor.domain.presence import nodes, roster
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import announcements, removal, reports, sanctions
from carddoor.features.moderation.sanctions import Order
from carddoor.plaintext import plural
from cardsysop.callers import send_kick, send_message
from cardsysop.console.pages import Entry, Heading
from cardsysop.context import as_sysop
from cardsysop.maintenance import close_board, open_board
from cardsysop.parameters import SPAN

_WHY = "Reason, if any:"


class Act(NamedTuple):
    key: str
    label: str
    questions: tuple[str, ...]
    do: Callable[..., str]  # It is given a transaction and the answers, and says what it did.


def on_entry(entry: Entry | None) -> list[Act]:
    """Lists what can be done about the chosen line. Each act stays with it, whatever moves."""
    if entry is None:
        return []
    acts, user = [], entry.user
    if caller := entry.caller:
        where = f"node {caller.node}"
        acts += [
            Act(
                "M", "message", (f"To {user} on {where}:",), partial(_on_node, caller, send_message)
            ),
            Act(
                "K",
                "kick",
                (f"Kick {user} from {where}. {_WHY}",),
                partial(_on_node, caller, send_kick),
            ),
        ]
    if report := entry.report:
        acts.append(Act("R", "reply", (f"Answer {report.by}:",), partial(_reply, report.id)))
        if not report.closed:
            question = f"Close report {report.id}. Answer to {report.by}, if any:"
            acts.append(Act("C", "close", (question,), partial(_close, report.id)))
    if entry.line_id:
        question = f"Delete {user}'s line {entry.line_id}. {_WHY}"
        acts.append(Act("D", "delete", (question,), partial(_delete, entry.line_id)))
    if who := entry.account_id:
        if not caller:
            acts.append(Act("K", "kick", (f"Kick {user}. {_WHY}",), partial(_kick, who, user)))
        term = f"{user} for how long? Such as 2h, or Enter for good:"
        acts += [
            Act("U", "mute", (f"Mute {term}", _WHY), partial(_impose, "muted", who, user)),
            Act("L", "lock", (f"Lock {term}", _WHY), partial(_impose, "locked", who, user)),
            Act("F", "free", (f"Unmute and unlock {user}. {_WHY}",), partial(_free, who, user)),
            Act("W", "wipe", (f"Remove all that {user} wrote. {_WHY}",), partial(_wipe, who, user)),
        ]
    return acts


def on_board(heading: Heading) -> list[Act]:
    closing = ("Close the board in how long? Such as 20m, or Enter for now:", "Tell callers:")
    announcing = ("Announce:", "For how long? Such as 7d, or Enter for good:")
    return [
        Act("A", "tell all", ("To everybody:",), lambda tx, text: send_message(tx, None, text)),
        Act("N", "announce", announcing, _announce),
        Act("Z", "reopen", ("Enter ends the maintenance.",), lambda tx, _: open_board(tx))
        if heading.closure
        else Act(
            "Z", "maintenance", closing, lambda tx, when, why: close_board(tx, why, _span(when))
        ),
    ]


def _span(typed: str) -> timedelta | None:
    try:
        return SPAN(typed) if typed.strip() else None
    except click.BadParameter as error:
        raise Refusal(error.message) from None


def _on_node(
    caller: roster.OnNode, send: Callable[[Transaction, int, str], str], tx: Transaction, text: str
) -> str:
    if nodes.node_of(tx, caller.call_id) != caller.node:
        raise Refusal(f"{caller.user} has left node {caller.node}.")
    return send(tx, caller.node, text)


def _reply(report_id: int, tx: Transaction, text: str) -> str:
    return f"Answered {reports.answer(tx, as_sysop(), report_id, text).by}."


def _close(report_id: int, tx: Transaction, text: str) -> str:
    answered = _reply(report_id, tx, text) if text.strip() else ""
    reports.close(tx, as_sysop(), report_id)
    return f"Closed report {report_id}. {answered}"


def _delete(line_id: int, tx: Transaction, reason: str) -> str:
    [line] = removal.remove_lines(tx, as_sysop(), [line_id], reason)
    return f"Removed line {line.id}, by {line.user}."


def _kick(account_id: int, user: str, tx: Transaction, reason: str) -> str:
    sanctions.kick(tx, as_sysop(), account_id, reason)
    return f"Disconnecting {user}."


def _impose(
    measure: Measure, account_id: int, user: str, tx: Transaction, span: str, reason: str
) -> str:
    done = sanctions.carry_out(
        tx, as_sysop(), account_id, Order(measure, True, _span(span), reason)
    )
    return f"{user} is {done.worded}." if done else f"{user} was {measure} already."


def _free(account_id: int, user: str, tx: Transaction, reason: str) -> str:
    orders = (Order(measure, imposes=False, reason=reason) for measure in MEASURES)
    done = [sanctions.carry_out(tx, as_sysop(), account_id, order) for order in orders]
    lifted = " and ".join(each.worded for each in done if each)
    return f"{user} is {lifted or 'neither muted nor locked'}."


def _wipe(account_id: int, user: str, tx: Transaction, reason: str) -> str:
    removed = removal.remove_all(tx, as_sysop(), account_id, None, reason)
    return f"Removed {plural(len(removed), 'line')} by {user}, and any messages."


def _announce(tx: Transaction, text: str, span: str) -> str:
    return f"Made announcement {announcements.add(tx, as_sysop(), text, _span(span)).id}."
