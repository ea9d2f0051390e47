"""What players, YouTube and file managers read: cues, chapters, tags and properties."""

import re
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

import queens_render as qr
from tests.decoding import describe_video
from tests.lesson.lectures import cues, ffmpeg, notes, record, scene, script, texts


def lines_in(path):
    blocks = Path(path).read_text("utf-8").strip().split("\n\n")
    return [block.split("-->")[1].splitlines()[1:] for block in blocks if "-->" in block]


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


def chaptered(*seconds):
    scenes = (scene("text", chapter=f"C{k}", duration=each) for k, each in enumerate(seconds))
    return script(*scenes)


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


def test_the_sound_has_its_language():
    name = script(scene("text", audio=record("a.wav", 0.5)), lang="cs", size="160x160", fps=1)
    qr.lecture("a.mp4", "a.webm", script=name)
    for film in ("a.mp4", "a.webm"):
        assert re.search(r"\((ces|cze)\): Audio", describe_video(film))


@pytest.mark.parametrize(
    ("size", "shape", "small"),
    [("640x360", "Widescreen", (256, 144)), ("400x400", "Custom", (256, 256))],
)
def test_a_deck_describes_itself(size, shape, small):
    Path("t.toml").write_text('base = "dark"\nbackground = "#002b36"')
    qr.render(qr.search(4), "a.pptx", until="step:2", size=size, panels="none", theme="t.toml")
    with ZipFile("a.pptx") as deck:
        about = ElementTree.fromstring(deck.read("docProps/app.xml"))
        thumbnail = Image.open(BytesIO(deck.read("docProps/thumbnail.jpeg")))
    assert about.findtext("{*}PresentationFormat") == shape
    assert about.findtext("{*}Slides") == about.findtext("{*}Notes") == str(len(notes("a.pptx")))
    assert thumbnail.size == small
    assert thumbnail.getpixel((0, 0)) == pytest.approx((0, 43, 54), abs=8)


@pytest.mark.parametrize(
    ("lang", "say"),
    [
        ("zh", "她说：“不行。”我们退一步。"),
        ("zh", "（不行。）再试。"),
        ("zh", "我们把皇后放在这一行的下一格，" * 3 + "然后再试一次。"),
        ("zh", "皇后" * 28),
        ("en", "It is 皇后. 皇后 means queen."),
    ],
)
def test_a_slide_rejoins_its_words_as_they_were_written(lang, say):
    qr.lecture("a.pptx", script=script(scene("text", say=say), lang=lang))
    assert notes("a.pptx") == [say]
