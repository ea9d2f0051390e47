"""Subtitles and chapters, as players and YouTube read them."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import queens_render as qr
from tests import oracle
from tests.decoding import BoardReader, describe_video, video_frames
from tests.lesson.lectures import cues, ffmpeg, scene, script, texts

SMALL = {"size": "160x160", "panels": "none"}


def cues_in(path, point):
    def seconds(stamp):
        hours, minutes, rest = stamp.replace(",", ".").split(":")
        return int(hours) * 3600 + int(minutes) * 60 + float(rest)

    stamp = rf"(\d\d:\d\d:\d\d\{point}\d\d\d)"
    found = re.findall(rf"{stamp} --> {stamp}\n(.+\n?.*)\n\n", Path(path).read_text("utf-8"))
    return [(seconds(begin), seconds(end), text.replace("\n", " ")) for begin, end, text in found]


def chapters_in(path):
    pattern = r"start ([\d.]+), end ([\d.]+)\s+Metadata:\s+title +: (.+)"
    found = re.findall(pattern, describe_video(path))
    return [(float(begin), float(end), title) for begin, end, title in found]


def lines_in(path):
    blocks = Path(path).read_text("utf-8").strip().split("\n\n")
    return [block.split("-->")[1].splitlines()[1:] for block in blocks if "-->" in block]


def chaptered(*seconds):
    scenes = (scene("text", chapter=f"C{k}", duration=each) for k, each in enumerate(seconds))
    return script(*scenes)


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


@pytest.mark.parametrize(
    ("say", "lines"),
    [
        (
            "This one is safe, and the crosses remember what failed.",
            ["This one is safe,", "and the crosses remember what failed."],
        ),
        (
            "Backtracking najde všechna řešení s menší námahou.",
            ["Backtracking najde všechna řešení", "s menší námahou."],
        ),
        ("放好皇后，函数就调用自己去填下一行。", ["放好皇后，", "函数就调用自己去填下一行。"]),
        ("In Chinese a queen is 皇后, they say.", ["In Chinese a queen is 皇后, they say."]),
        ("x" * 50, ["x" * 25, "x" * 25]),
    ],
)
def test_a_cue_breaks_between_phrases(say, lines):
    qr.lecture("a.vtt", "a.srt", script=script(scene("text", say=say)))
    assert lines_in("a.vtt") == lines_in("a.srt") == [lines]


def test_a_long_cue_becomes_several_that_share_its_time():
    say = "Pohled dopředu umí ušetřit mnoho postavení, ale při každém se kontrolují prázdné řádky."
    name = script(scene("text", say=say), lang="cs", size="320x180", fps=1)
    result = qr.lecture("a.srt", "a.mp4", script=name).files[0]
    ffmpeg("-i a.mp4 track.srt")
    first, second = cues("a.srt")
    assert texts([first, second]) == [say[:43], say[44:]]
    half = result.seconds / 2
    assert (*first[:2], *second[:2], result.frames) == (0, half, half, 2 * half, 2)
    assert lines_in("track.srt") == lines_in("a.srt")


@pytest.mark.parametrize(("lang", "most"), [("en", 42), ("cs", 42), ("zh", 16)])
def test_the_lesson_has_short_cues_and_chapters_that_youtube_takes(lang, most):
    qr.lecture("a.vtt", n=4, lang=lang)
    assert max(map(len, lines_in("a.vtt"))) == 2
    assert max(len(line) for cue in lines_in("a.vtt") for line in cue) <= most
    assert all(one.begin < one.end <= other.begin for one, other in pairwise(cues("a.vtt")))


def test_a_search_has_short_cues_that_keep_a_squares_name_whole():
    qr.render(qr.search(4), "a.srt", speed=1, lang="zh", notation="zero")
    assert ["(1, 1) 受到同一对角线上", "(0, 0) 的攻击"] in lines_in("a.srt")


@pytest.mark.parametrize("film", ["a.mp4", "a.vtt"])
@pytest.mark.parametrize(
    ("seconds", "message"),
    [((10, 10), "3 or more, and this lecture has 2"), ((10, 10, 9.8), "'C2' lasts 9.8 s")],
)
def test_chapters_that_youtube_would_ignore(film, seconds, message):
    with pytest.warns(qr.QueensWarning, match=message) as caught:
        qr.lecture(film, script=chaptered(*seconds), dry_run=True)
    assert len(caught) == 1


def test_other_chapters_get_no_warning():
    qr.lecture("a.mp4", script=chaptered(10, 10, 10), dry_run=True)
    qr.lecture("a.pptx", script=chaptered(1), dry_run=True)
    qr.render(qr.search(4), "a.mp4", duration=12, dry_run=True)
