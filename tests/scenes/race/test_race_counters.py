"""The numbers under each board of a race, read back from the pixels."""

import pytest

import queens_render as qr
from tests import oracle
from tests.decoding import find_boards, gif_frames, lines_under, read_numbers


def counters(pixels, boards):
    """Queens placed and backtracks: the tallest of the three lines under each board."""
    return [tuple(read_numbers(max(lines_under(pixels, each)[:3], key=len))) for each in boards]


def counts(steps):
    """Queens placed and backtracks, at each step up to the first solution."""
    kinds = [step.kind for step in steps]
    ends = range(kinds.index("solution") + 1)
    return [(kinds[:end].count("place"), kinds[:end].count("lift")) for end in ends]


@pytest.mark.parametrize("order", [1, -1], ids=["slower first", "faster first"])
def test_each_lane_counts_its_own_search(order):
    traces = [qr.search(4), qr.search(4, method="forward-checking")][::order]
    true = [counts(oracle.replayed(trace)) for trace in traces]
    assert true[0][-1] != true[1][-1]

    qr.race(traces, "a.gif", size="960x540", speed=10)
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    [boards] = find_boards(frames[0])
    shown = [counters(pixels, boards) for pixels in frames]
    for lane, own in zip(zip(*shown, strict=True), true, strict=True):
        assert set(lane) <= set(own)
        assert list(lane) == sorted(lane)
        assert lane[-1] == own[-1]
