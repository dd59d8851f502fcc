from collections.abc import Iterable, Iterator, Mapping

import click

from carddoor.domain.admin import resets
from carddoor.domain.admin.resets import Effect, Reversal
from carddoor.domain.clock import month_before
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES, title_of
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.asking import confirm, yes_option
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import GAME

_DRY_RUN = "This is a dry run: nothing was changed."


@click.command()
@click.option("--game", type=GAME, help=GAME.helping("Only this game."))
@click.option("--all-time", is_flag=True, help="Also put away past seasons and records.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and stop.")
@click.option("--undo", is_flag=True, help="Take back the latest reset.")
@click.option("--force", is_flag=True, help="Reset even on the 1st.")
@yes_option
def reset(
    game: str | None, all_time: bool, dry_run: bool, undo: bool, force: bool, yes: bool
) -> None:
    """End the season now, and start another for the rest of the month with fresh allowances. No
    game is deleted, and --undo joins the two seasons again.

    Each month starts a new season by itself, so there is no need to run this from cron. On the 1st,
    and on a season that nobody has played in, it changes nothing.

    \b
    Examples:
      cardsysop reset --dry-run
      cardsysop reset --game tripeaks --yes
      cardsysop reset --undo
    """
    if undo and all_time:
        raise click.UsageError(
            "--undo takes back the latest reset of either kind: drop --all-time."
        )
    games = [game] if game else list(GAMES)
    with opened_site() as site:
        if undo:
            _undo(site, games, dry_run, yes)
            return
        try:
            _reset(site, games, all_time, force, dry_run, yes)
        except resets.ClosedByItself as reason:
            output.say(str(reason), "bold")
            with site.reading() as tx:
                output.facts((title_of(key), _last_month(tx, key)) for key in games)
            output.say("Nothing was changed. --force resets all the same.")


def _reset(
    site: Site, games: list[str], all_time: bool, force: bool, dry_run: bool, yes: bool
) -> None:
    with site.reading() as tx:
        effects = resets.plan(tx, games, all_time=all_time, force=force)
    if not any(effect.changes_anything for effect in effects):
        output.say("Nobody has played this season, so there is nothing to reset.")
        return
    output.say("With this reset:", "bold")
    _print_by_game({each.game: _foretold(each, all_time) for each in effects})
    if dry_run:
        output.say(_DRY_RUN)
        return
    confirm("Reset?", yes)
    with site.writing() as tx:
        effects = resets.reset(tx, games, all_time=all_time, force=force)
        outcomes = [
            (title_of(each.game), _outcome(each, all_time))
            for each in effects
            if each.changes_anything
        ]
        for title, outcome in outcomes:
            log_action(tx, f"reset {title}: {outcome}")
    output.heading("A new season has begun. `cardsysop reset --undo` takes this back.")
    output.facts(outcomes)


def _foretold(effect: Effect, all_time: bool) -> Iterator[str]:
    if season := effect.closing:
        size = f"{plural(season.players, 'player')} and {plural(season.games, 'game')}"
        yield f"The season since {season.first_day} ends, with {size}."
        if season.winners:
            yield f"Leading: {_names(season.winners, season.tied)}."
    else:
        yield "Nobody has played this season, so it goes on."
    if all_time and effect.changes_anything:
        yield f"All records and {_seasons_put_away(effect)} are put away."


def _print_by_game(lines: Mapping[str, Iterable[str]]) -> None:
    output.facts(
        ("" if number else title_of(game), line)
        for game in lines
        for number, line in enumerate(lines[game])
    )


def _outcome(effect: Effect, all_time: bool) -> str:
    sentences = [_won_by(effect.closing.winners, effect.closing.tied)] if effect.closing else []
    if all_time:
        sentences.append(f"Put away all records and {_seasons_put_away(effect)}.")
    return " ".join(sentences)


def _seasons_put_away(effect: Effect) -> str:
    return plural(len(effect.put_away) + bool(effect.closing), "season")


def _last_month(tx: Transaction, game: str) -> str:
    return _won_by(resets.winners(standings.of_month(tx, game, month_before(tx.today))))


def _won_by(winners: list[Standing], tied: int = 0) -> str:
    return f"Won by {_names(winners, tied)}." if winners else "Nobody scored."


def _names(winners: list[Standing], tied: int) -> str:
    more = [f"{tied - len(winners):,} more"] if tied > len(winners) else []
    names = output.listed([*(f'"{row.user}"' for row in winners), *more])
    return f"{names} with {plural(winners[0].points, 'point')}"


def _undo(site: Site, games: list[str], dry_run: bool, yes: bool) -> None:
    with site.reading() as tx:
        undoing = resets.plan_undo(tx, games)
    kind = "all-time reset" if undoing.all_time else "reset"
    which = f"the {kind} of {output.moment(undoing.at, site.settings.zone)}"
    output.say(f"With {which} undone:", "bold")
    _print_by_game({each.game: _reversal(each) for each in undoing.reversals})
    if dry_run:
        output.say(_DRY_RUN)
        return
    confirm("Undo it?", yes)
    with site.writing() as tx:
        undoing = resets.undo(tx, games, undoing.reset_id)
        titles = output.listed(title_of(each.game) for each in undoing.reversals)
        log_action(tx, f"undid {which} in {titles}")
    output.say(f"The reset is undone in {titles}.")


def _reversal(reversal: Reversal) -> Iterator[str]:
    if reversal.merge:
        yield "The season before it goes on."
    if reversal.games_since:
        yield f"It takes in the {plural(reversal.games_since, 'game')} played since."
    if reversal.brought_back:
        yield f"All records and {plural(reversal.brought_back, 'season')} come back."
