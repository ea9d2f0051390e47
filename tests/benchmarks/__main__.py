"""The benchmark: python -m tests.benchmarks [WORKLOAD]...

Every figure is a ratio between processes of one run. Run it on an otherwise idle machine.
"""

import os
import re
import subprocess
import sys
from contextlib import chdir
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path
from secrets import token_hex
from statistics import median
from tempfile import TemporaryDirectory

import queens_render as qr
from tests.benchmarks.baselines.steps import steps
from tests.benchmarks.measure import (
    alone,
    baseline,
    figure,
    floor,
    in_turns,
    ours,
    target,
)
from tests.grading.printing import STYLES

EVERY_STEP = "--skip-column-conflicts --panels counters --hold 0"
GIF = f"render a.gif {EVERY_STEP} --size 480x540 --speed 10"
MP4 = f"render a.mp4 {EVERY_STEP} --until step:1000 --speed 30"


def installed(package):
    if not (found := find_spec(package)):
        print(f"  skipped: {package} is not installed")
    return found


def gif():
    """7,656 steps at 480x540"""
    plain = alone(baseline("plain_pillow", 8, "480x540", "b.gif", output="b.gif"))
    mine = alone(ours(GIF, "a.gif"), rounds=9)
    yield target("times as fast as plain Pillow", plain.seconds / mine.seconds, least=35)
    yield target("peak memory, MB", mine.megabytes, most=100)
    yield target("file size, of plain Pillow's", mine.bytes / plain.bytes, most=1)
    figure("time, of Pillow's LZW alone", mine.seconds / floor("lzw", GIF)["seconds"])
    if installed("matplotlib"):  # it keeps every frame, so the whole search would take 10 GB
        theirs = alone(baseline("with_matplotlib", 8, "480x540", "b.gif", 1000, output="b.gif"))
        first = alone(ours(f"{GIF} --until step:1000", "a.gif", "ours, 1,000 steps"), rounds=3)
        figure("times as fast as matplotlib, 1,000 steps", theirs.seconds / first.seconds)


def mp4():
    """1,000 steps at 1920x1080"""
    work = (8, "1920x1080", "b.mp4", 1000)
    theirs = baseline("plain_pillow", *work, output="b.mp4")
    plain, mine = in_turns(theirs, ours(MP4, "a.mp4"), rounds=5)
    bare = floor("ffmpeg", MP4)
    yield target("times as fast as plain Pillow + imageio", plain.seconds / mine.seconds, least=3.5)
    figure("file size, of theirs", mine.bytes / plain.bytes)
    yield target("time, of ffmpeg alone", bare["command"] / bare["seconds"], most=1.25)
    yield target("luma PSNR, dB", bare["psnr"], least=45)
    untuned = floor("imageio_settings", MP4)["seconds"]
    figure("gain from drawing and YUV", plain.seconds / untuned)
    figure("gain from encoder settings", untuned / mine.seconds)
    if installed("manim"):
        manim = alone(baseline("with_manim", *work, output="b.mp4"))
        yield target("times as fast as Manim", manim.seconds / mine.seconds, least=5)
    if installed("matplotlib"):
        theirs = alone(baseline("with_matplotlib", *work, output="b.mp4"))
        figure("times as fast as matplotlib", theirs.seconds / mine.seconds)


def scale():
    """every step of n=10 against every step of n=8, as GIFs"""
    small, large = alone(ours(GIF, "a.gif", "n=8"), 3), alone(ours(f"{GIF} -n 10", "a.gif", "n=10"))
    more_frames = sum(1 for _ in steps(10)) / sum(1 for _ in steps(8))
    yield target("time a frame, of n=8's", large.seconds / small.seconds / more_frames, most=1.2)
    yield target("peak memory, of n=8's", large.megabytes / small.megabytes, most=1.2)


def big():
    """big boards, against the default GIF of n=8"""
    most = {
        "render a.gif -n 12": 1.5,
        "render a.gif -n 14": 2.5,
        "render a.gif -n 16": 30,
        "render a.gif -n 22 --until solution:1": 3,
        "still a.png -n 12 --at solution:10000": 1.5,
        "stats -n 14": 1.5,
    }
    works = (ours(line, label=line) for line in ("render a.gif", *most))
    eight, *runs = in_turns(*works, rounds=5)
    for line, run in zip(most, runs, strict=True):
        yield target(f"{line}: time", run.seconds / eight.seconds, most=most[line])
        yield target(f"{line}: memory", run.megabytes / eight.megabytes, most=2)


def constraints():
    """whole searches by the textbook's methods, against the default GIF of n=8"""
    yield from at_most_twice_the_default("render a.gif --method ac3", "render a.gif --method lcv")


def local():
    """local search, against the default GIF of n=8"""
    yield from at_most_twice_the_default(
        "stats --method hill-climbing --runs 1000",
        "render a.gif --method min-conflicts -n 26",
    )


def at_most_twice_the_default(*lines):
    works = (ours(line, label=line) for line in ("render a.gif", *lines))
    eight, *runs = in_turns(*works, rounds=5)
    for line, run in zip(lines, runs, strict=True):
        yield target(f"{line}: time", run.seconds / eight.seconds, most=2)


def marking():
    """files of the 92 solutions as pictures, against the default GIF; and wrong boards"""
    pictures = (STYLES["spaced"](columns, 0) for columns in qr.search(8).solutions())
    text = "".join(f"Solution {number}\n{each}\n\n" for number, each in enumerate(pictures, 1))
    for count in (300, 900):
        Path(str(count)).mkdir()
        for student in range(count):
            Path(f"{count}/{student}.txt").write_text(text)
    lines = ("render a.gif", "mark 300 -n 8", "mark 900 -n 8")
    gif, small, large = in_turns(*(ours(line, label=line) for line in lines), rounds=3)
    yield target("300 files: time", small.seconds / gif.seconds, most=3)
    yield target("three times the text: time", large.seconds / small.seconds, most=3.3)
    for megabytes in (3, 30):  # a line has 25 bytes
        boards = islice(product(range(8), repeat=8), megabytes * 40_000)
        with Path(f"{megabytes}.txt").open("w", newline="") as file:
            file.writelines(f"{list(board)}\n" for board in boards)
    lines = ("mark 3.txt -n 8", "mark 30.txt -n 8")
    small, large = in_turns(*(ours(line, label=line) for line in lines), rounds=3)
    yield target("30 MB of wrong boards: time, of 3 MB's", large.seconds / small.seconds, most=10)
    yield target("30 MB of wrong boards: peak memory, MB", large.megabytes, most=300)


def lecture():
    """the built-in lesson at 1920x1080"""
    line = "lecture a.mp4"
    bare = floor("ffmpeg_replayed", line)
    works = [ours(line, "a.mp4", "silent")]
    if has_voice := installed("piper"):
        alone(ours("lecture a.vtt --voice default", label="fetching the voice"))
        os.environ["XDG_CACHE_HOME"], os.environ["HF_HOME"] = str(Path.cwd()), models_home()
        cold = alone(ours(f"{line} --voice default", "a.mp4", "spoken"))
        works.append(ours(f"{line} --voice default", "a.mp4", "spoken, from the cache"))
    silent, *warm = in_turns(*works, rounds=3)
    yield target("time, of ffmpeg alone", silent.seconds / bare["seconds"], most=1.3)
    if has_voice:
        yield target("spoken: time, of the silent one", cold.seconds / silent.seconds, most=2)
        yield target(
            "from the cache: time, of the silent one", warm[0].seconds / silent.seconds, most=1.2
        )
    peaks = []
    for count in (10, 80):
        Path("a.toml").write_text('[[scene]]\nshow = "tree"\nqueens = 4\nduration = 2\n' * count)
        peaks.append(
            alone(ours(f"{line} --script a.toml --fps 5", label=f"{count} scenes")).megabytes
        )
    yield target("peak memory of 80 scenes, of 10's", peaks[1] / peaks[0], most=1.2)


def editing():
    """the edit loop, against the whole spoken lesson with its speech cached"""
    if not installed("piper"):
        return
    alone(ours("lecture --write-script s.toml", label="writing the script"))
    line = "lecture a.mp4 --script s.toml --voice default"
    alone(ours("lecture a.vtt --script s.toml --voice default", label="speaking it"))
    options = {"whole": "", "--draft": "--draft", "--split": "--split"}
    works = (ours(f"{line} {more}", label=label) for label, more in options.items())
    whole, draft, split = in_turns(*works, rounds=1)
    yield target("--draft", draft.seconds / whole.seconds, most=0.25)
    yield target("--split", split.seconds / whole.seconds, most=1.15)
    listed = str(qr.lecture(script="s.toml", dry_run=True))
    by_length = sorted(
        (float(s), int(n)) for n, s in re.findall(r"scene (\d+) .*?([\d.]+) s", listed)
    )
    number = by_length[len(by_length) // 2][1]
    head, *tables = Path("s.toml").read_text("utf-8").split("[[scene]]")
    times = []
    for _ in range(3):  # each time with a sentence that no cache has
        changed = tables.copy()
        changed[number - 1] = tables[number - 1].replace(
            'say = "', f'say = "Take {token_hex(3)}, ', 1
        )
        Path("s.toml").write_text("[[scene]]".join([head, *changed]), "utf-8")
        times.append(
            alone(ours(f"{line} --draft --scene {number}", label=f"scene {number}")).seconds
        )
    yield target("--draft --scene, one sentence changed", median(times) / whole.seconds, most=0.08)


def scenes():
    """a script with ten scenes of the search of n=16, against one"""
    for count in (1, 10):
        Path(f"{count}.toml").write_text('[[scene]]\nshow = "search"\nqueens = 16\n' * count)
    one, ten = in_turns(
        *(ours(f"lecture a.vtt --script {count}.toml", label=f"{count}") for count in (1, 10)),
        rounds=1,
    )
    yield target("time, of one scene's", ten.seconds / one.seconds, most=1.5)


def models_home():
    from huggingface_hub.constants import HF_HOME

    return HF_HOME


def tree():
    """the default lecture video against the same without panels"""
    bare, full = in_turns(
        ours("render a.mp4 --panels none", "a.mp4", "no panels"),
        ours("render a.mp4", "a.mp4", "counters, caption and tree"),
        rounds=3,
    )
    yield target("time, of the video without panels", full.seconds / bare.seconds, most=1.5)


def player():
    """the page that steps through all of n=8, against the default video"""
    video, page = in_turns(
        ours("render a.mp4", "a.mp4", "the video"),
        ours("render a.html", "a.html", "the page"),
        rounds=3,
    )
    yield target("time, of the video's", page.seconds / video.seconds, most=3)
    yield target("file size, MB", page.bytes / 1e6, most=4)


def exercises():
    """30 versions of four questions with their key, against the default video"""
    video, sheets = in_turns(
        ours("render a.mp4", "a.mp4", "the video"),
        ours("exercises a.pdf --versions 30", "a.pdf", "the sheets"),
        rounds=3,
    )
    yield target("time, of the video's", sheets.seconds / video.seconds, most=2)


def snapshots():
    """92 solutions at 1080x1080"""
    mine = alone(ours(line := "snapshots s"), rounds=3)
    yield target(
        "time, of Pillow saving them", mine.seconds / floor("png", line)["seconds"], most=2
    )


def traces():
    """writing and reading the trace of n=10 against n=8"""
    for verb, line in [
        ("writing", "trace {0}.jsonl -n {0}"),
        ("reading", "stats --trace {0}.jsonl"),
    ]:
        small, large = (alone(ours(line.format(n), label=f"{verb} n={n}")) for n in (8, 10))
        yield target(f"peak memory {verb}, of n=8's", large.megabytes / small.megabytes, most=1.2)


_FILMS = (gif, mp4, scale, big, constraints, local, tree, lecture, editing, scenes)
_OTHERS = (player, snapshots, traces, marking, exercises)
WORKLOADS = {work.__name__: work for work in (*_FILMS, *_OTHERS)}


def targets_met(name):
    print(f"{name}: {WORKLOADS[name].__doc__}", flush=True)
    with TemporaryDirectory() as folder, chdir(folder):
        return list(WORKLOADS[name]())


if __name__ == "__main__":
    names = sys.argv[1:] or list(WORKLOADS)
    if unknown := set(names) - set(WORKLOADS):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(WORKLOADS)}.")
    if len(names) == 1:
        sys.exit(not all(targets_met(*names)))
    # A child's peak memory counts its parent's, so each workload gets a fresh parent.
    runs = [subprocess.run([sys.executable, "-m", "tests.benchmarks", name]) for name in names]
    sys.exit(any(run.returncode for run in runs))
