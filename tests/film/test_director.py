"""What the director takes of a story, tried on made-up passages."""

from itertools import groupby

from hypothesis import given, settings, strategies as st

from queens_render.draw.panels import Caption
from queens_render.film.director import Passage, Still, Story, before, direct, stop
from queens_render.film.pacing import Pace
from queens_render.film.profile import Timed

ENDS = [stop(0, 0, Caption("first"), 1), stop(1000, 1000, Caption("last"), 1)]
MOTION = Passage(range(1, 1000), Caption("rule"), pace=0.35)


def film(offers, seconds, **profile):
    story = Story(ENDS, offers, lambda sample: sample.step, lambda text: max(1, len(text) / 17))
    return direct(story, Timed(**profile), Pace(duration=seconds))


def captions(shots):
    return [text for text, _ in groupby(shot.caption.text for shot in shots)]


def test_offers_are_taken_in_order_of_importance_and_shown_in_order_of_steps():
    offers = [[MOTION], [stop(700, 700, Caption("A"), 3)], [stop(300, 300, Caption("B"), 3)]]
    assert captions(film(offers, 6)) == ["first", "rule", "last"]
    assert captions(film(offers, 11)) == ["first", "rule", "A", "rule", "last"]
    assert captions(film(offers, 17)) == ["first", "rule", "B", "rule", "A", "rule", "last"]


def test_an_offer_that_is_too_long_leaves_room_for_a_later_one():
    offers = [[MOTION], [stop(700, 700, Caption("long"), 9)], [stop(300, 300, Caption("short"))]]
    assert captions(film(offers, 8)) == ["first", "rule", "short", "rule", "last"]


def test_as_much_of_an_offer_is_taken_as_fits():
    steps = [stop(step, step, Caption(str(step))) for step in range(1, 20)]
    assert captions(film([[MOTION], steps], 11)) == ["first", "1", "2", "3", "rule", "last"]


def test_a_shorter_passage_covers_a_longer_and_a_later_replaces_its_equal():
    wide = Passage(range(100, 900), Caption("wide"), pace=0.35)
    offers = [[MOTION], [stop(500, 500, Caption("old"))], [wide], [stop(500, 500, Caption("new"))]]
    assert captions(film(offers, 30)) == ["first", "rule", "wide", "new", "wide", "rule", "last"]


def test_extra_pictures_come_before_their_step_in_the_order_offered():
    extras = [before(stop(1, name, Caption(name))) for name in "AB"]
    assert [shot.subject for shot in film([[MOTION], extras], 30)][:4] == [0, "A", "B", 1]


@settings(max_examples=120)
@given(
    st.dictionaries(st.integers(1, 999), st.floats(0.2, 4), max_size=12),
    st.sets(st.integers(1, 999), max_size=3),
    st.integers(5, 90),
    st.none() | st.integers(2, 300),
)
def test_whatever_is_taken_fits(stops, stills, seconds, budget):
    motion = MOTION._replace(stills=tuple(Still(step, step, 0.3) for step in sorted(stills)))
    offers = [[stop(step, step, Caption(f"{step:30}"), least)] for step, least in stops.items()]
    shots = film([[motion], *offers], seconds, budget=budget)
    assert sum(shot.ticks for shot in shots) == 30 * seconds
    assert len(shots) <= (budget or len(shots))
    steps = [shot.subject for shot in shots]
    assert steps == sorted(set(steps))
    for text, run in groupby(shots, lambda shot: shot.caption.text):
        least = stops[int(text)] if text.strip().isdigit() else 1
        assert sum(shot.ticks for shot in run) >= 30 * max(least, len(text) / 17) - 1e-3
    if not budget:
        assert stills <= set(steps)
        assert sum(shot.ticks for shot in shots if shot.caption.text == "rule") >= 15 * seconds
