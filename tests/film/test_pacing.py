"""The sharing of time, and the steady pace of --speed."""

from dataclasses import replace
from functools import cache, partial
from itertools import accumulate, pairwise

import pytest
from hypothesis import example, given, settings, strategies as st

import queens_render as qr
from queens_render.film.pacing import StepRange, allocate, steady_shots
from queens_render.scenes.steps.view import view_of
from tests.building import GIF, clip_for, video

PROFILES = st.sampled_from([GIF, video(30), video(24), video(60), video(5)])
CLIPS = st.sampled_from(
    [
        (1, None, None),
        (2, None, None),
        (4, None, None),
        (5, None, None),
        (4, "step:5", "step:5"),
        (4, "step:5", "step:6"),
        (4, "solution:1", "solution:2"),
        (7, None, None),
        (8, None, None),
        (8, None, "solution:1"),
        (8, "attempt:870", "solution:30"),
    ]
)


@cache
def clip_of(n, start=None, until=None):
    return clip_for(qr.search(n), start=start, until=until)


def steady(clip, profile, speed, hold):
    step_range = StepRange(clip.first, clip.last, clip.solutions)
    return steady_shots(step_range, profile, speed, hold, partial(view_of, clip))


def checked_shots(clip, profile, speed, hold=None):
    """What holds at every pace: both ends, rising steps, playable delays and no strobe."""
    shots = list(pace := steady(clip, profile, speed, hold))
    assert (shots[0].subject.step, shots[-1].subject.step) == (clip.first, clip.last)
    assert all(a.subject.step <= b.subject.step for a, b in pairwise(shots))
    assert all(profile.shortest <= shot.ticks <= profile.longest for shot in shots)
    *onsets, end = accumulate((shot.ticks for shot in shots), initial=0)
    assert end == pace.ticks
    blue = [
        time
        for time, shot in zip(onsets, shots, strict=True)
        if (shot.subject.is_fast, shot.subject.show) == (True, "step")
        and shot.subject.step in clip.solutions
    ]
    assert all(blue[index + 3] - blue[index] >= profile.rate for index in range(len(blue) - 3))
    return shots


def length(shots):
    return sum(shot.ticks for shot in shots)


@settings(max_examples=120)
@given(CLIPS, st.floats(30, 5_000), st.sampled_from([0, 0.25, 1.5]), st.integers(3, 400))
def test_a_length_is_kept_whatever_the_frame_budget(clip, speed, hold, most):
    clip = clip_of(*clip)
    shots = checked_shots(clip, replace(GIF, budget=most), speed, hold)
    assert length(shots) == steady(clip, GIF, speed, hold).ticks
    assert len(shots) <= most


@settings(max_examples=120)
@given(CLIPS, PROFILES, st.floats(0.5, 50_000), st.sampled_from([0, 0.01, 0.25, 1.5]))
@example((5, None, None), GIF, 45, 0)  # just under a format's top speed, which chance seldom hits
@example((5, None, None), video(30), 29, 0.25)
def test_a_speed_is_steady_and_skips_only_when_it_must(clip, profile, speed, hold):
    shots = checked_shots(clip := clip_of(*clip), profile, speed, hold)
    expected = (clip.last - clip.first + 1) / speed + hold * len(
        {clip.first, *clip.solutions, clip.last}
    )
    if speed <= profile.rate / profile.shortest:
        assert [shot.subject.step for shot in shots] == list(range(clip.first, clip.last + 1))
        assert not any(shot.subject.is_fast for shot in shots)
        assert abs(length(shots) - expected * profile.rate) <= 1
    else:
        assert abs(length(shots) - expected * profile.rate) <= 2 * profile.shortest + 1


@pytest.mark.parametrize(("profile", "speed"), [(GIF, 50), (video(30), 30)])
def test_the_top_speed_of_a_format_gives_one_frame_a_step(profile, speed):
    shots = checked_shots(clip_of(7), profile, speed, hold=0)
    assert {shot.ticks for shot in shots} == {profile.shortest}
    assert len(shots) == clip_of(7).last + 1


def test_the_ends_and_the_solutions_are_held_by_default():
    assert {shot.ticks for shot in checked_shots(clip_of(4), GIF, 2)} == {50, 200}


def test_a_shot_longer_than_a_gif_delay_is_split():
    assert length(checked_shots(clip_of(1), GIF, 1, hold=1000)) == 100 * (5 + 3000)


def test_a_budget_that_keeps_most_steps_is_no_fast_forward():
    shots = checked_shots(clip_of(6), replace(GIF, budget=1000), 1.75)
    assert 950 < len(shots) <= 1000
    assert not any(shot.subject.is_fast or shot.subject.show == "queens_only" for shot in shots)


def test_frames_that_stay_long_enough_keep_their_red_queens_in_fast_forward():
    shots = checked_shots(clip_of(6), replace(GIF, budget=200), 2)
    assert sum((shot.subject.is_fast, shot.subject.show) == (True, "step") for shot in shots) > 180


@given(st.lists(st.tuples(st.integers(0, 50), st.floats(0.1, 9)), min_size=1), st.integers(0, 999))
def test_an_allocation_keeps_every_minimum_and_uses_all_the_time(parts, total):
    minimums, weights = zip(*parts, strict=True)
    lengths = allocate(minimums, weights, total)
    assert all(ticks >= least for ticks, least in zip(lengths, minimums, strict=True))
    assert sum(lengths) == max(total, sum(minimums))


def test_spare_time_is_allocated_by_weight():
    assert allocate([10, 0, 5], [1, 3, 0], 55) == [20, 30, 5]
