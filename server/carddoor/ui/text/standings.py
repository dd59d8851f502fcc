"""Score sheets read out: a sentence for each player, where a screen has columns."""

from carddoor.domain.scores.standings import Standing
from carddoor.plaintext import plural
from carddoor.reports.sheet import Sheet
from carddoor.reports.wording import month_name
from carddoor.sdk import words


def read(sheet: Sheet, viewer_id: int | None) -> list[str]:
    lines = [
        f"{sheet.game.title}. {sheet.title}. {sheet.period}.",
        *(f"{each.label}: {each.text}." for each in sheet.highlights),
        *(_sentence(sheet, row, viewer_id) for row in rows(sheet)),
        "" if sheet.lines else sheet.empty,
        # The others explain a column or a mark, which a sentence has no need of.
        sheet.footnote if sheet.kind in ("champions", "league", "form") else "",
    ]
    return list(filter(None, lines))


def rows(sheet: Sheet) -> list[Standing]:
    return [line.standing for line in (*sheet.lines, sheet.own) if line]


def _sentence(sheet: Sheet, row: Standing, viewer_id: int | None) -> str:
    lead = words.day(row.when) if sheet.kind == "champions" and row.when else f"Rank {row.rank:,}"
    facts = [f"{row.user} (you)" if row.account_id == viewer_id else row.user]
    facts.append(f"rated {row.points:,}" if sheet.kind == "ratings" else words.points(row.points))
    if team := sheet.teams.get(row.account_id):
        facts[0] = f"{row.user} (your board)" if row.account_id == viewer_id else row.user
        facts += [f"{each.user} {each.points:,}" for each in team.best]
    elif sheet.kind == "ratings":
        facts += ["provisional" * row.provisional, plural(row.played, "duel")]
        facts.append(f"{row.won:,} won")
    elif sheet.kind == "form":
        facts[-1:] = f"form {row.points:,}", plural(row.days, "day")
    elif sheet.kind == "daily-deal":
        streak = sheet.streaks.get(row.account_id, 0)
        tie_break = f"{sheet.game.tie_break_label.lower()} {abs(row.tie_break):,}"
        facts += ["won" if row.won else "", tie_break if row.tie_break else ""]
        facts.append(f"{streak:,} days running" if streak > 1 else "")
    else:
        facts += [plural(row.played, sheet.game.unit), f"{row.won:,} won"]
    if sheet.kind == "all-time" and row.when:
        facts.append(f"in {month_name(row.when)}")
    if row.made_up:
        facts.append("made up later")
    return f"{lead}: {', '.join(filter(None, facts))}."
