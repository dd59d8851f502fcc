"""However many sizes of window are drawn, the caches stay under their ceiling."""

import sys
import tracemalloc
from random import Random

import pytest

from carddoor.config.settings import ThemeSettings
from carddoor.sdk import widgets
from carddoor.terminal import weights
from carddoor.terminal.dialect import dialect_for
from carddoor.terminal.painter import Painter
from carddoor.terminal.profile import Profile, Size
from carddoor.ui.screen.themes import Taste, look_for

PROFILE = Profile.of_term("xterm-256color")


def paint(size):
    look = look_for(ThemeSettings(), PROFILE, size, Taste())
    frame = [widgets.backdrop(look, look.felt), *widgets.title_bar(look, "TITLE", "", "")]
    return Painter(dialect_for(PROFILE), size, size).paint(frame)


def most_memory_while_resizing(monkeypatch, budget):
    monkeypatch.setattr(weights, "BUDGET", budget)
    weights.empty_the_caches()
    random = Random(1)
    tracemalloc.start()
    try:
        for _ in range(20):
            paint(Size(random.randint(160, 240), random.randint(50, 72)))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_resizing_takes_little_more_memory_than_the_budget(monkeypatch):
    assert most_memory_while_resizing(monkeypatch, sys.maxsize) > 1_400_000
    assert most_memory_while_resizing(monkeypatch, 300_000) < 700_000


def test_a_screen_is_drawn_the_same_though_the_caches_are_emptied_on_the_way(monkeypatch):
    usual = paint(Size(80, 24))
    monkeypatch.setattr(weights, "BUDGET", 0)
    weights.empty_the_caches()
    assert paint(Size(80, 24)) == usual


def test_drawings_that_are_in_use_do_not_keep_the_caches_empty(monkeypatch):
    monkeypatch.setattr(weights, "BUDGET", 1_000_000)
    weights.empty_the_caches()
    in_use = weights.Weight(5_000_000)
    look = look_for(ThemeSettings(), PROFILE, Size(80, 24), Taste())
    paint(Size(80, 24))
    assert look_for(ThemeSettings(), PROFILE, Size(80, 24), Taste()) is look
    del in_use
