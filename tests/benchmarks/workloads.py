"""What the benchmark measures. A workload yields its figures, each with any target."""

import json
import os
import re
import shutil
import time
from itertools import islice, product
from pathlib import Path
from statistics import median
from unittest.mock import patch

import queens_render as qr
from queens_render.scenes.steps.view import event_shown, shown_position
from tests.benchmarks.baselines.steps import Step, steps
from tests.benchmarks.measure import Figure, Work, measure, run
from tests.building import scene_for, video
from tests.grading.printing import STYLES

BASELINES = Path(__file__).parent / "baselines"


def ours(line, output="", label="", rounds=3):
    arguments = ("-m", "queens_render", *line.format(output).split(), "--quiet")
    return Work(label or f"`{line.format(output)}`", arguments, output, rounds)


def peer(label, script, output, *arguments):
    return Work(label, (BASELINES / script, output, *arguments), output, rounds=1)


EVERY_STEP = "render {} --skip-column-conflicts --panels counters --hold 0"
EVERY_STEP_GIF = f"{EVERY_STEP} --size 480x540 --speed 10"

GIF = ours("render {}", "a.gif", "The default GIF")
LONG_GIF = ours(EVERY_STEP_GIF, "a.gif", "The GIF of 7,656 steps")
VIDEO = ours("render {}", "a.mp4", "The default video")
LESSON = ours("lecture {}", "a.mp4", "The silent lesson", rounds=1)
SNAPSHOTS = ours("snapshots {}", "solutions", "The 92 snapshots")
PAGE = ours("render {}", "a.html", "The player's page")


def against(checkout):
    """The commonest work, in turns with another checkout. The targets are for version 1.3.0."""
    shares = {VIDEO: 0.5, LESSON: 0.3, SNAPSHOTS: 0.4, PAGE: 0.5, LONG_GIF: 1, GIF: 1}
    works = []
    for work in shares:  # ours is last, so that its files are the ones that stay
        works += [work._replace(label=f"{work.label}, other checkout", checkout=checkout), work]
    runs = measure(*works)
    for work, theirs, mine in zip(shares, runs[::2], runs[1::2], strict=True):
        time_share = mine.seconds / theirs.seconds
        yield Figure(f"{work.label}: time, of the other's", time_share, most=shares[work])
        yield Figure(f"{work.label}: memory, of the other's", mine.memory / theirs.memory, most=1)
        yield Figure(f"{work.label}: size, of the other's", mine.size / theirs.size, most=1.05)


def gif():
    """Every step at 480x540, beside plain Pillow, and on a larger board."""
    mine, pillow, nine = measure(
        LONG_GIF,
        peer("Plain Pillow", "plain_pillow.py", "b.gif", "480x540", 7656),
        ours(f"{EVERY_STEP_GIF} -n 9", "a.gif", "Every step of n=9", rounds=1),
    )
    yield Figure("Times as fast as plain Pillow", pillow.seconds / mine.seconds, least=35)
    yield Figure("Memory, MB", mine.memory, most=100)
    yield Figure("Size, of plain Pillow's", mine.size / pillow.size, most=1)
    more_frames = sum(1 for _ in steps(9)) / sum(1 for _ in steps(8))
    yield Figure("n=9: time a frame, of n=8's", nine.seconds / mine.seconds / more_frames, most=1.2)
    yield Figure("n=9: memory, of n=8's", nine.memory / mine.memory, most=1.2)


def mp4():
    """A video in which every frame differs."""
    work = ("b.mp4", "1920x1080", 1000)
    mine, pillow, manim, matplotlib = measure(
        ours(f"{EVERY_STEP} --until step:1000 --speed 30", "a.mp4", "1,000 steps, one a frame"),
        peer("Plain Pillow + imageio", "plain_pillow.py", *work),
        _manim("steps.json", ((step, 1) for step in islice(steps(8), 1000))),
        peer("matplotlib", "with_matplotlib.py", *work),
    )
    yield Figure("Times as fast as plain Pillow", pillow.seconds / mine.seconds, least=3.5)
    yield Figure("Times as fast as Manim", manim.seconds / mine.seconds, least=5)
    yield Figure("Times as fast as matplotlib", matplotlib.seconds / mine.seconds)


def holds():
    """The default video, beside Manim holding the same boards for the same times."""
    mine, manim, bare = measure(
        VIDEO,
        _manim("holds.json", _default_minute()),
        ours("render {} --panels none", "a.mp4"),
    )
    yield Figure("Times as fast as Manim", manim.seconds / mine.seconds, least=10)
    yield Figure("Time, of the video without panels", mine.seconds / bare.seconds, most=1.5)


def _default_minute():
    """Yields each board of the default video with its number of frames, which no output lists."""
    clip, scene = scene_for(qr.search(8), video(30))
    for shot in scene.shots:
        at = shown_position(clip, shot)
        queens = tuple(column for _, column in at.placed)
        rejected = at.square if event_shown(clip, shot) == "reject" else None
        yield Step(queens, rejected, len(queens) == 8, at.attempts, at.solutions), shot.ticks


def _manim(listing, boards):
    Path(listing).write_text(json.dumps(list(boards)))
    return peer("Manim", "with_manim.py", "b.mp4", listing)


def searches():
    """Big boards and the other methods, against the default GIF."""
    big = {
        ours("render {} -n 12", "a.gif"): 1.5,
        ours("render {} -n 14", "a.gif"): 2.5,
        ours("render {} -n 16", "a.gif", rounds=1): 30,
        ours("render {} -n 22 --until solution:1", "a.gif"): 3,
        ours("still {} -n 12 --at solution:10000", "a.png"): 1.5,
        ours("stats -n 14"): 1.5,
    }
    methods = {
        ours("render {} --method ac3", "a.gif"): 2,
        ours("render {} --method lcv", "a.gif"): 2,
        ours("render {} --method min-conflicts -n 26", "a.gif"): 2,
        ours("stats --method hill-climbing --runs 1000"): 2,
    }
    default, *runs = measure(GIF, *big, *methods)
    for (work, most), mine in zip((big | methods).items(), runs, strict=True):
        yield Figure(f"{work.label}: time, of the GIF's", mine.seconds / default.seconds, most=most)
        if work in big:
            yield Figure(
                f"{work.label}: memory, of the GIF's", mine.memory / default.memory, most=2
            )


def lecture():
    """The built-in lesson, silent and spoken, and the loop in which an author edits it."""
    from huggingface_hub.constants import HF_HOME

    run(ours("lecture --write-script lesson.toml"))
    listed = re.findall(r"scene (\d+) .*?([\d.]+) s", str(qr.lecture(dry_run=True)))
    listed.sort(key=lambda scene: float(scene[1]))
    number = int(listed[len(listed) // 2][0])  # of the scene of median length
    parts = Path("lesson.toml").read_text("utf-8").split("[[scene]]")
    parts[number], changes = re.subn(r'say = "+', r"\g<0>Once more, ", parts[number], count=1)
    assert changes
    Path("edited.toml").write_text("[[scene]]".join(parts), "utf-8")
    Path("hello.toml").write_text('[[scene]]\nshow = "tree"\nqueens = 4\nsay = "Hello."\n')

    def spoken(label, options=""):
        return ours(f"lecture b.mp4 --voice default {options}", label=label, rounds=1)

    # The speech cache starts empty, and the voice stays where it was downloaded.
    with patch.dict(os.environ, XDG_CACHE_HOME=str(Path.cwd()), HF_HOME=HF_HOME):
        run(spoken("Fetching the voice", "--script hello.toml --draft"))
        silent, first, cached, draft, scene, split = measure(
            LESSON,
            spoken("Spoken, the first time")._replace(output="b.mp4"),
            spoken("Spoken, from the cache"),
            spoken("`--draft`", "--draft"),
            spoken("One edited scene's draft", f"--script edited.toml --draft --scene {number}"),
            spoken("`--split`", "--split"),
        )
    yield Figure("The first time, of the silent lesson", first.seconds / silent.seconds, most=2)
    yield Figure("From the cache, of the silent lesson", cached.seconds / silent.seconds, most=1.2)
    yield Figure("`--draft`, of the cached lesson", draft.seconds / cached.seconds, most=0.25)
    yield Figure("One scene, of the cached lesson", scene.seconds / cached.seconds, most=0.08)
    yield Figure("`--split`, of the cached lesson", split.seconds / cached.seconds, most=1.15)


def handouts():
    """The player's page and the exercises, against the default video."""
    sheets = ours("exercises {} --versions 30", "a.pdf")
    film, page, sheets, _ = measure(VIDEO, PAGE, sheets, SNAPSHOTS)
    yield Figure("The page: time, of the video's", page.seconds / film.seconds, most=3)
    yield Figure("The page: size, MB", page.size, most=4)
    yield Figure("The page: seconds to open", median(_opening_times(PAGE.output)), most=1)
    yield Figure("The exercises: time, of the video's", sheets.seconds / film.seconds, most=2)


def _opening_times(path, step=9000):
    """Yields how long a running Chromium takes to show a step of the player, in three new tabs."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(3):
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(f"{Path(path).resolve().as_uri()}#step={step}")
            page.wait_for_function(
                f"document.querySelector('#place')?.innerText.includes('{step:,}')"
            )
            yield time.perf_counter() - start
            page.close()


def marking():
    """A class's files of the 92 solutions as pictures, and one file of very many wrong boards."""
    pictures = (STYLES["spaced"](columns, 0) for columns in qr.search(8).solutions())
    text = "".join(f"Solution {number}\n{each}\n\n" for number, each in enumerate(pictures, 1))
    Path("class").mkdir()
    for student in range(300):
        Path(f"class/{student}.txt").write_text(text)
    for megabytes in (3, 30):  # a line has 25 bytes
        boards = islice(product(range(8), repeat=8), megabytes * 40_000)
        with Path(f"{megabytes}.txt").open("w", newline="") as file:
            file.writelines(f"{list(board)}\n" for board in boards)
    default, files, small, large = measure(
        GIF,
        ours("mark class -n 8", label="300 files of 92 boards"),
        ours("mark 3.txt -n 8", label="3 MB of wrong boards"),
        ours("mark 30.txt -n 8", label="30 MB of wrong boards", rounds=1),
    )
    yield Figure("300 files: time, of the GIF's", files.seconds / default.seconds, most=3)
    yield Figure("30 MB: time, of 3 MB's", large.seconds / small.seconds, most=10)
    yield Figure("30 MB: memory, MB", large.memory, most=300)


def memory():
    """Memory must not grow with a trace or a film."""
    for count in (10, 80):
        scenes = '[[scene]]\nshow = "tree"\nqueens = 4\nduration = 2\n' * count
        Path(f"{count}-scenes.toml").write_text(scenes)
    lines = [
        *(f"trace {n}.jsonl -n {n}" for n in (8, 10)),
        *(f"stats --trace {n}.jsonl" for n in (8, 10)),
        *(f"lecture a.mp4 --script {count}-scenes.toml --fps 5" for count in (10, 80)),
    ]
    runs = measure(*(ours(line, rounds=1) for line in lines))
    labels = ["Writing n=10, of n=8's", "Reading n=10, of n=8's", "80 scenes, of 10's"]
    for label, small, large in zip(labels, runs[::2], runs[1::2], strict=True):
        yield Figure(label, large.memory / small.memory, most=1.2)


WORKLOADS = {
    workload.__name__: workload
    for workload in (holds, mp4, gif, lecture, handouts, searches, marking, memory)
}
