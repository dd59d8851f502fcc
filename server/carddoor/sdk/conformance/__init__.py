"""Tests that a game does what the board relies on. Call `check_game(SPEC)` from your own tests.

Nothing else imports this, so unlike the rest of the sdk it may use the board's real looks.
"""

from collections.abc import Iterator
from random import Random

from carddoor.games import catalog
from carddoor.games.cards import shuffled
from carddoor.sdk.conformance import aids, peeking, rules, showing
from carddoor.sdk.conformance.faults import blaming, require
from carddoor.sdk.conformance.tables import check_table_game
from carddoor.sdk.spec import AnySpec

__all__ = ["check_game", "check_table_game"]


def check_game(spec: AnySpec, *, deals: int = 3, moves: int = 120, searches: bool = True) -> None:
    """Plays seeded deals under each version and option, and raises AssertionError at a fault.

    Without `searches`, what may be slow is left out: hints, the house, the solver and the review.
    """
    with blaming("the spec"):
        catalog.admit(spec.key, spec)
        texts = [spec.title, spec.unit, spec.about, spec.narrator.keys, *spec.help]
        require(all(text and text.isprintable() for text in texts), "a text is not one line")
        keys = [badge.key for badge in spec.badges]
        require(len(set(keys)) == len(keys), "two badges have one key")
        variants = list(_variants(spec))
    if lesson := spec.lesson:
        with blaming("the lesson"):
            spec.play(lesson.deal, [step.move for step in lesson.steps if step.move])
    for game in variants:
        for seed in range(deals if game is variants[0] else 1):
            random = Random(seed)
            where = f"version {game.version}, options {dict(game.chosen)}, deal {seed}"
            with blaming(f"the rules ({where})"):
                plays = rules.play_at_random(game, shuffled(random), random, moves)
            for badge in game.badges:
                with blaming(f"the badge {badge.key} ({where})"):
                    require(not badge.earned(plays[0]), "it is earned without a move")
                    badge.earned(plays[-1])
            with blaming(f"the narrator ({where})"):
                showing.check_words(game, plays)
            with blaming(f"the table ({where})"):
                showing.check_table(game, plays, random)
            if seed == 0:
                with blaming(f"hidden cards ({where})"):
                    showing.check_secrets(game, plays[0].deal)
            if searches and seed == 0:
                with blaming(f"the aids ({where})"):
                    aids.check(game, plays, random)
                    peeking.check(game, plays, random)


def _variants(spec: AnySpec) -> Iterator[AnySpec]:
    yield from (spec.under(version, {}) for version in range(spec.version, 0, -1))
    for name, default, _, choices, _ in spec.options:
        yield from (spec.under(spec.version, {name: each}) for each in choices if each != default)
