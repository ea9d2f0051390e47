"""Drafts, excerpts and chapters as files of their own."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests.decoding import describe_video, near, pixels_of, video_frames
from tests.lesson import lectures
from tests.lesson.lectures import chapters, cues, ffmpeg, notes, record, scene, script, texts


@pytest.fixture
def talk():
    return script(
        scene("text", chapter="The puzzle", say="One.", duration=15),
        scene("position", chapter="Of {n}: a/b?", position="a4", say="Two {@a4}here.", duration=6),
        scene("position", position="b4", say="Three.", duration=10),
        scene("text", chapter="Žluť, 皇后", say="Four.", duration=13),
        size="320x200",
        fps=5,
    )


def frame_times(path, only="1"):
    log = ffmpeg(f"-i {path} -vf select={only},showinfo -fps_mode passthrough -f null -").stderr
    return [float(time) for time in re.findall(r"pts_time:([\d.]+)", log.decode())]


def seconds_of(path):
    minutes, seconds = re.search(r"Duration: 00:(\d+):([\d.]+)", describe_video(path)).groups()
    return 60 * int(minutes) + float(seconds)


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_a_draft_has_the_films_pictures_sound_and_times_at_its_frame_rate(cli, suffix):
    name = script(
        scene("position", position="a4", say="Look at {@a4}this queen here.", duration=5),
        scene("position", position="b4 b1", say="Hear.", audio=record("me.wav", 1), duration=5),
        size="320x200",
        fps=10,
    )
    cli(f"lecture film{suffix} film.vtt --script {name}")
    cli(f"lecture draft{suffix} draft.vtt --script {name} --draft")
    assert cues("draft.vtt") == cues("film.vtt")
    assert frame_times(f"draft{suffix}") == frame_times(f"film{suffix}")
    assert seconds_of(f"draft{suffix}") == pytest.approx(10, abs=0.11)
    assert lectures.heard(lectures.samples(f"draft{suffix}")) == [pytest.approx((5, 6), abs=0.05)]
    film, draft = (list(video_frames(each)) for each in (f"film{suffix}", f"draft{suffix}"))
    for index in (2, 15, 45, 65, 95):
        assert np.abs(film[index].astype(int) - draft[index]).mean() < 1.5


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ({"scene": 3}, ["Three."]),
        ({"scene": " 2 - 3 "}, ["Two here.", "Three."]),
        ({"chapter": 2}, ["Two here.", "Three."]),
        ({"chapter": "the  PUZZLE"}, ["One."]),
        ({"chapter": "皇后"}, ["Four."]),
        ({"scene": "4, 1-2"}, ["One.", "Two here.", "Four."]),
        ({"scene": "1 3"}, ["One.", "Three."]),
        ({"scene": range(3, 5)}, ["Three.", "Four."]),
        ({"chapter": [3, 1]}, ["One.", "Four."]),
        ({"chapter": "Žluť, 皇后"}, ["Four."]),
        ({"chapter": "Žluť, 皇后,1"}, ["One.", "Four."]),
    ],
)
def test_an_excerpt_has_only_its_scenes_from_time_zero(talk, choice, said):
    qr.lecture("a.vtt", "a.pptx", script=talk, **choice)
    assert texts(cues("a.vtt")) == notes("a.pptx") == said
    assert cues("a.vtt")[0].begin == 0


def test_an_excerpt_keeps_its_numbers_and_leaves_the_whole_film_alone(cli, talk):
    printed = cli(f"lecture --script {talk} --scene 3-4 --draft --dry-run --spoken").stdout
    assert printed.startswith(str(Path("output/s-scene-3-4-draft.mp4")))
    assert re.findall(r"scene (\d)", printed) == ["3", "4", "3", "4"]
    assert "Two" not in printed


def test_a_chapter_keeps_its_name_when_its_first_scene_is_dropped(cli, talk):
    printed = cli(f"lecture --script {talk} --scene 1,3-4 --dry-run").stdout
    assert printed.startswith(str(Path("output/s-scene-1_3-4.mp4")))
    assert re.findall(r" s  (.+)", printed) == ["The puzzle", "Of 4: a/b?", "Žluť, 皇后"]


def test_a_scripts_film_is_named_after_it():
    name = script(scene("text"), name="week.2.toml")
    assert qr.lecture(script=name, dry_run=True).path == Path("output/week.2.mp4")


def test_a_file_that_the_script_names_is_kept_though_an_option_overrides_it(cli):
    for name in ("logo.png", "pic.jpg"):
        Image.new("RGB", (8, 8)).save(name)
    before = Path("logo.png").read_bytes()
    line = f"lecture logo.png --script {script(scene('text'), logo='logo.png')} --logo pic.jpg"
    assert "would replace" in cli(line, code=2).stderr
    assert Path("logo.png").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scene 5", "the last is 4"),
        ("--scene 3-2", "Write 4, 4-6"),
        ("--scene 0", "Write 4, 4-6"),
        ("--chapter 1,4", "No chapter is called '4'"),
        ("--chapter 4", "1 The puzzle; 2 Of 4: a/b?; 3"),
        ("--chapter u", "Several chapters"),
        ("--scene 1 --chapter 1", "only one of them"),
        ("a.pdf --draft", "--draft has no effect"),
    ],
)
def test_a_part_that_is_not_there(cli, talk, options, message):
    assert message in cli(f"lecture --script {talk} {options}", code=2).stderr


def test_a_lecture_without_chapters_cannot_be_split(cli):
    assert "no chapters" in cli(f"lecture --split --script {script(scene('text'))}", code=2).stderr


def test_a_png_is_a_sheet_of_the_scenes_pictures(talk):
    (file,) = qr.lecture("a.png", script=talk, scene="2-3").files
    with Image.open("a.png") as sheet:
        assert (sheet.size, file.frames) == (file.size, 2)
    left, right = np.array_split(pixels_of("a.png"), 2, axis=1)
    assert [near(half, LIGHT.safe).any() for half in (left, right)] == [True, True]
    assert [near(half, LIGHT.pointer, 30).any() for half in (left, right)] == [True, False]


def test_split_writes_each_output_once_a_chapter(talk):
    qr.lecture("out/t.mp4", "out/t.vtt", script=talk, split=True)
    stems = ["t-01-the-puzzle", "t-02-of-4-a-b", "t-03-žluť-皇后"]
    assert sorted(path.name for path in Path("out").iterdir()) == [
        stem + suffix for stem in stems for suffix in (".mp4", ".vtt")
    ]
    assert [seconds_of(f"out/{stem}.mp4") for stem in stems] == [15, 16, 13]
    assert [(cue.begin, cue.text) for cue in cues(f"out/{stems[1]}.vtt")] == [
        (0, "Two here."),
        (6, "Three."),
    ]


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize(("film", "fps"), [("a.mp4", 30), ("a.mp4", "29.97"), ("a.webm", 24)])
def test_each_chapter_starts_on_a_key_frame(film, fps, draft):
    scenes = [scene("text", chapter=f"C{seconds}", duration=seconds) for seconds in (1.06, 1.1, 1)]
    with pytest.warns(qr.QueensWarning, match="YouTube"):
        qr.lecture(film, script=script(*scenes, size="160x160"), fps=fps, draft=draft)
    assert len(chapters(film)) == 3
    keys = frame_times(film, "key")
    for chapter in chapters(film):
        assert min(abs(chapter.begin - key) for key in keys) < 0.002


@pytest.mark.parametrize(("film", "fps"), [("a.mp4", 5), ("a.mp4", "29.97"), ("a.webm", 5)])
def test_each_chapter_of_a_long_talk_starts_on_a_key_frame(talk, film, fps):
    qr.lecture(film, script=talk, fps=fps)
    keys, starts = frame_times(film, "key"), [chapter.begin for chapter in chapters(film)]
    assert len(starts) == 3
    assert all(min(abs(start - key) for key in keys) < 0.002 for start in starts)


@pytest.mark.parametrize("film", ["a.mp4", "a.webm"])
def test_a_draft_has_a_key_frame_every_ten_seconds(film):
    qr.lecture(film, script=script(scene("text", duration=35), size="160x160"), fps=30, draft=True)
    assert frame_times(film, "key") == [0, 10, 20, 30]


def test_if_one_chapter_has_sound_all_have_a_track_and_can_be_joined(cli):
    quiet = scene("text", chapter="Quiet", duration=2)
    loud = scene("text", chapter="Loud", audio=record("me.wav", 1), duration=2)
    name = script(quiet, loud, size="160x160", fps=5)
    cli(f"lecture a.mp4 --script {name} --split")
    Path("list").write_text("file a-01-quiet.mp4\nfile a-02-loud.mp4\n")
    ffmpeg("-f concat -i list -c copy joined.mp4")
    assert lectures.heard(lectures.samples("joined.mp4")) == [pytest.approx((2, 3), abs=0.1)]
    assert len(list(video_frames("joined.mp4"))) == 20
