import re
from itertools import pairwise
from pathlib import Path

import pytest

import queens_render as qr
from tests import oracle
from tests.decoding import BoardReader, describe_video, video_frames

SMALL = {"size": "240x300", "panels": "none"}


def cues_in(path, point):
    def seconds(stamp):
        hours, minutes, rest = stamp.replace(",", ".").split(":")
        return int(hours) * 3600 + int(minutes) * 60 + float(rest)

    stamp = rf"(\d\d:\d\d:\d\d\{point}\d\d\d)"
    found = re.findall(rf"{stamp} --> {stamp}\n(.+\n?.*)\n\n", Path(path).read_text("utf-8"))
    return [(seconds(begin), seconds(end), text.replace("\n", " ")) for begin, end, text in found]


def test_subtitles_are_in_step_with_the_video():
    qr.render(qr.search(4), "a.mp4", "a.vtt", "a.srt", speed=4, hold=0.3, lang="cs", **SMALL)
    cues, frames = cues_in("a.vtt", "."), list(video_frames("a.mp4"))
    assert Path("a.vtt").read_bytes().startswith(b"WEBVTT\n\n")
    assert cues == cues_in("a.srt", ",")
    board = BoardReader(frames[0], 4)
    for (begin, end, text), step in zip(cues[1:-1], oracle.steps(4), strict=True):
        for frame in (round(begin * 30), round(end * 30) - 1):
            assert board.queens(frames[frame]) == step.colours
        if not step.square:
            assert text.startswith("Řešení")
        elif oracle.is_dead_end(4, step):
            assert text.startswith(f"Slepá ulička: řada {4 - step.square[0]}")
        else:
            assert f"{'abcd'[step.square[1]]}{4 - step.square[0]}" in text


def test_fast_forward_is_merged_into_readable_cues():
    qr.render(qr.search(8), "a.vtt", speed=300, hold=0)
    cues = cues_in("a.vtt", ".")
    assert (cues[0][0], cues[-1][1]) == (0, pytest.approx(17_870 / 300, abs=0.1))
    assert all(one[1] == other[0] for one, other in pairwise(cues))
    fast = [end - begin for begin, end, text in cues if text.startswith("Fast-forward")]
    assert len(fast) > 10
    assert all(2 < length < 6 for length in fast)


def chapters_in(path):
    pattern = r"start ([\d.]+), end ([\d.]+)\s+Metadata:\s+title +: (.+)"
    found = re.findall(pattern, describe_video(path))
    return [(float(begin), float(end), title) for begin, end, title in found]


def test_the_chapters_of_a_story_cover_it_and_name_every_solution_once():
    qr.render(qr.search(8), "a.mp4", fps=2, **SMALL)
    chapters = chapters_in("a.mp4")
    assert len(chapters) >= 3
    assert (chapters[0][0], chapters[-1][1]) == (0, 60)
    assert all(end - begin >= 10 for begin, end, _ in chapters)
    ranges = [list(map(int, re.findall(r"\d+", title))) for *_, title in chapters]
    assert [k for ends in ranges if ends for k in range(ends[0], ends[-1] + 1)] == [*range(1, 93)]


def test_chapters_start_on_solutions_and_last_ten_seconds():
    qr.render(qr.search(6), "a.mp4", fps=10, speed=20, **SMALL)
    chapters = chapters_in("a.mp4")
    assert len(chapters) >= 3
    assert all(end - begin >= 10 for begin, end, _ in chapters)
    starts = {round(begin * 10): title for begin, _, title in chapters}
    solutions = oracle.brute_force(6)
    for index, frame in enumerate(video_frames("a.mp4")):
        if index == 0:
            board = BoardReader(frame, 6)
        elif index in starts:
            first = int(re.search(r"\d+", starts[index])[0])
            assert board.queens(frame) == dict.fromkeys(enumerate(solutions[first - 1]), "blue")
