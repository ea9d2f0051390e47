from functools import cache
from itertools import accumulate, groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import queens_render as qr
from queens_render.export.gifs import GIF_CLOCK
from queens_render.options import Pace, parse_options
from queens_render.timeline.clip import survey
from queens_render.timeline.pacing import schedule
from queens_render.timeline.sampling import Cut
from queens_render.timeline.schedule import Clock

CLOCKS = st.sampled_from([GIF_CLOCK, Clock(30), Clock(24), Clock(60), Clock(5)])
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
    return survey(qr.search(n), parse_options({"start": start, "until": until}).span)


def cut_of(clip, clock=GIF_CLOCK, **pace):
    return Cut(clip, clock, schedule(clip, Pace(**pace), clock))


def check(cut):
    """What holds for every cut: both ends, rising steps, playable delays and no strobe."""
    beats, clip = list(cut), cut.clip
    assert (beats[0].picture, beats[-1].picture) == (clip.first, clip.last)
    assert all(a.picture <= b.picture for a, b in pairwise(beats))
    assert all(cut.clock.shortest <= beat.ticks <= cut.clock.longest for beat in beats)
    assert sum(beat.ticks for beat in beats) == cut.ticks
    onsets = zip(accumulate((beat.ticks for beat in beats), initial=0), beats, strict=False)
    blue = [time for time, b in onsets if b.fast and b.featured and b.picture in clip.solutions]
    assert all(
        fourth - first >= cut.clock.rate for first, fourth in zip(blue, blue[3:], strict=False)
    )
    return beats


@settings(max_examples=250)
@given(CLIPS, CLOCKS, st.floats(0.7, 200), st.none() | st.integers(2, 400))
def test_a_duration_is_kept_whatever_the_frame_budget(clip, clock, duration, most):
    cut = cut_of(clip_of(*clip), clock, duration=duration)
    beats = check(cut.thinned(most) if most else cut)
    assert abs(sum(beat.ticks for beat in beats) - duration * clock.rate) <= 0.51
    assert len(beats) <= (most or len(beats))


@settings(max_examples=120)
@given(CLIPS, CLOCKS, st.floats(0.5, 50_000), st.sampled_from([0, 0.01, 0.25, 1.5]))
def test_a_speed_is_steady_and_skips_only_when_it_must(clip, clock, speed, hold):
    clip = clip_of(*clip)
    beats = check(cut := cut_of(clip, clock, speed=speed, hold=hold))
    expected = clip.pictures / speed + hold * len({clip.first, *clip.solutions, clip.last})
    if speed <= clock.rate / clock.shortest:
        assert [beat.picture for beat in beats] == list(range(clip.first, clip.last + 1))
        assert not any(beat.fast for beat in beats)
        assert abs(cut.ticks - expected * clock.rate) <= 1
    else:
        assert abs(cut.ticks - expected * clock.rate) <= 2 * clock.shortest + 1


@pytest.mark.parametrize(("clock", "speed"), [(GIF_CLOCK, 50), (Clock(30), 30)])
def test_the_top_speed_of_a_format_gives_one_frame_a_step(clock, speed):
    beats = list(cut_of(clip_of(7), clock, speed=speed, hold=0))
    assert {beat.ticks for beat in beats} == {clock.shortest}
    assert len(beats) == clip_of(7).pictures


def test_a_short_clip_runs_at_two_steps_a_second():
    assert {beat.ticks for beat in cut_of(clip_of(4))} == {50, 200}


def test_the_time_lapse_is_slow_at_the_opening_the_first_solution_and_the_end():
    clip = clip_of(8)
    beats = list(cut_of(clip).thinned(1000))
    stretches = [(fast, [b.picture for b in run]) for fast, run in groupby(beats, lambda b: b.fast)]
    assert [fast for fast, _ in stretches] == [False, True, False, True, False]
    assert stretches[0][1][:6] == [0, 1, 2, 3, 4, 5]
    assert {980, 981, 982} <= set(stretches[2][1])
    assert [b.picture for b in beats if b.featured and b.picture in clip.solutions] == list(
        clip.solutions
    )


def test_a_stay_longer_than_a_gif_delay_is_split():
    beats = check(cut_of(clip_of(1), speed=1, hold=1000))
    assert sum(beat.ticks for beat in beats) == 100 * (5 + 3000)


def test_a_budget_that_keeps_most_steps_is_no_fast_forward():
    beats = list(cut_of(clip_of(6), duration=600).thinned(1000))
    assert 950 < len(beats) <= 1000
    assert all(beat.featured and not beat.fast for beat in beats)


def test_frames_that_stay_long_enough_keep_their_red_queens_in_fast_forward():
    beats = list(cut_of(clip_of(6), speed=2).thinned(200))
    assert sum(beat.fast and beat.featured for beat in beats) > 180
