"""Real processes, broken on purpose. Each time: a plain message, the old file, and nothing else."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import pytest

from tests.cli.forked import HANG_UP, IS_WINDOWS, Forked
from tests.cli.processes import (
    COMMAND,
    check_failed,
    contents,
    fake_ffmpeg,
    limits_file_size,
    with_old,
    writing,
)
from tests.decoding import gif_delays, video_frames

# Each writer with a command that keeps it busy for a good while.
WRITERS = {
    "a.gif": "render a.gif -n 6 --speed 10",
    "a.mp4": "render a.mp4 -n 6 --speed 30 --size 320x240 --panels none",
    "a.webm": "render a.webm -n 6 --speed 30 --size 160x160 --panels none",
    "a.pdf": "render a.pdf -n 6 --size 640x360",
    "a.pptx": "render a.pptx -n 6 --size 640x360",
    "a.csv": "render a.csv -n 9",
    "a.vtt": "render a.vtt -n 7 --speed 6",
    "a.srt": "render a.srt -n 7 --speed 6",
    "d/frame-0000.png": "render d/ -n 6",
    "d/solution-001.png": "snapshots d -n 9",
    "a.jsonl": "trace a.jsonl -n 12",
    "a.jsonl.gz": "trace a.jsonl.gz -n 12",
    "a.png": "still a.png --size 600x600",
    "a.jpg": "still a.jpg --size 600x600",
    "a.webp": "still a.webp --size 600x600",
    "still.pdf": "still still.pdf --size 600x600",
    "chart.png": "stats --chart chart.png --size 600x600",
    "sheet.pdf": "snapshots d -n 7 --size 160x160 --sheet sheet.pdf",
}
# Less work that still overfills the disk.
JUST_TOO_LARGE = {
    "a.mp4": "render a.mp4 --speed 30 --size 320x240 --panels none --until step:60",
    "a.webm": "render a.webm --speed 30 --size 160x160 --panels none --until step:120",
    "a.csv": "render a.csv -n 6",
    "a.vtt": "render a.vtt -n 5 --speed 2",
    "a.srt": "render a.srt -n 5 --speed 2",
    "d/solution-001.png": "snapshots d -n 4",
    "sheet.pdf": "snapshots d -n 5 --size 160x160 --sheet sheet.pdf",
}


def start(line, env=()):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *line.split()], env=os.environ | dict(env), **pipes)


@pytest.mark.parametrize(
    ("target", "name"), [*zip(WRITERS, cycle(["SIGINT", "SIGTERM"])), ("a.gif", HANG_UP)]
)  # the signals share one handler
def test_an_interruption(target, name):
    before, number = with_old(target), signal.Signals[name]
    command = writing(WRITERS[target], target)
    command.send_signal(number)
    check_failed(command, 128 + number, "Interrupted", before)


@limits_file_size
@pytest.mark.parametrize("target", WRITERS)
def test_a_full_disk(target):
    """A limit on file size fails a write half-way, just as a full disk does."""
    before = with_old(target)
    line = JUST_TOO_LARGE.get(target) or WRITERS[target].replace("-n 6", "-n 1")
    check_failed(Forked(line, largest_file=4000), 1, "Error: Cannot write", before)


@pytest.mark.parametrize("target", WRITERS)
def test_a_target_that_is_a_folder_or_under_a_file(cli, target):
    name = target.split("/")[0]
    command, *words = WRITERS[target].split()
    Path("file").write_text("old")
    if name == "d":
        Path(name).write_text("old")
    else:
        Path(name).mkdir()
    before = contents()
    assert f"Cannot write {name}: it is a" in cli(command, *words, code=1).stderr
    under = [f"file/{word}" if word.rstrip("/") == name else word for word in words]
    assert "file is a file" in cli(command, *under, code=1).stderr
    assert contents() == before


def test_one_blocked_picture_keeps_every_old_file(cli):
    Path("d/frame-0.png").mkdir(parents=True)
    before = with_old("a.gif")
    assert "frame-0.png: it is a folder" in cli("render d/ a.gif -n 1", code=1).stderr
    assert contents() == before


FAKE_FFMPEGS = {
    "missing": (None, "Cannot start ffmpeg"),
    "failing": ("sys.exit('Unknown encoder')", "Unknown encoder"),
    "dying": (
        "write(); read(500_000); os.kill(os.getpid(), 9)",
        f"status {9 if IS_WINDOWS else -9}",
    ),
    "leaving early": ("write(); read(500_000)", "status 0"),
    "failing last": ("write(); read(); sys.exit(3)", "status 3"),
    "writing nothing": ("read()", "wrote nothing"),
    "flooding": ("sys.stderr.write('noise\\n' * 2_000_000); read(); sys.exit(1)", "noise"),
}


@pytest.mark.parametrize(
    ("fault", "target"), [*zip(FAKE_FFMPEGS, cycle(["a.mp4", "a.webm"]))]
)  # the two share the code that runs ffmpeg
def test_a_broken_ffmpeg(tmp_path_factory, target, fault):
    code, message = FAKE_FFMPEGS[fault]
    env = fake_ffmpeg(
        tmp_path_factory.mktemp("bin"),
        "read = sys.stdin.buffer.read\n"
        f"write = lambda: open(sys.argv[-1][5:], 'w').write('half')\n{code}",
    )
    if not code:
        Path(env["IMAGEIO_FFMPEG_EXE"]).unlink()
    before = with_old(target)
    line = f"render new/b.csv {target} -n 1 --size 320x240 --panels none"
    check_failed(Forked(line, env), 1, message, before)


@pytest.mark.parametrize("stem", ["-x žluť 皇后 %d", "[red]<bytes>", "a:b"])
def test_awkward_names(cli, stem):
    if IS_WINDOWS and set(stem) & set("<:"):
        pytest.skip("Windows has no such names")
    suffixes = [".GIF", ".Mp4", ".webm", ".PDF", ".pptx", ".srt", ".VTT", ".csv"]
    names = [f"{stem}/{stem}{suffix}" for suffix in suffixes]
    small = "-n 1 --size 160x160 --panels none"
    output = cli(f"render {small} --duration 1 --", *names, f"{stem}/{stem}/").stdout
    cli(f"still {small} --", f"{stem}.PNG")
    cli("trace -n 1 --", f"{stem}.JSONL")
    assert all(Path(name).stat().st_size and str(Path(name)) in output for name in names)
    assert sum(1 for _ in video_frames(Path(names[1]).rename("plain.mp4"))) == 30
    assert {path.name for path in Path().glob("*.*")} == {
        f"{stem}.PNG",
        f"{stem}.JSONL",
        "plain.mp4",
    }


def test_two_renders_to_one_target_leave_one_whole_file():
    both = [
        start(f"render a.gif -n 4 --size 160x200 --panels none --duration {length}")
        for length in (20, 21)
    ]
    assert [(process.communicate()[1], process.returncode) for process in both] == [(b"", 0)] * 2
    assert list(contents()) == ["a.gif"]
    assert sum(gif_delays("a.gif")) in (20_000, 21_000)


def test_a_file_has_ordinary_permissions_and_a_link_stays_a_link(cli, symlink):
    Path("ordinary").touch()
    symlink("real.png", "link.png")
    cli("still link.png -n 1")
    assert Path("link.png").is_symlink()
    assert Path("real.png").stat().st_mode == Path("ordinary").stat().st_mode


@pytest.mark.parametrize(
    "line", ["solve -n 4 --format matrix --lang zh", "still 皇后.png -n 1", "render --help"]
)
def test_a_console_that_cannot_encode_chinese(line):
    process = start(line, {"PYTHONIOENCODING": "cp437"})
    stdout, stderr = process.communicate()
    assert (process.returncode, stderr) == (0, b"")
    assert stdout


def test_the_same_command_gives_the_same_bytes_in_another_process():
    for seed in "12":
        style = "-n 5 --panels counters,caption,tree,arrays --size 640x360 --show-attacks"
        line = f"render {seed}/a.gif {seed}/a.pdf {seed}/ --until step:9 {style}"
        start(line, {"PYTHONHASHSEED": seed, "SOURCE_DATE_EPOCH": seed}).communicate()
    for name in ("a.gif", "a.pdf", "frame-9.png"):
        assert Path("1", name).read_bytes() == Path("2", name).read_bytes()


@pytest.mark.parametrize("line", ["--help", "render --help", "solve", "stats", "trace"])
def test_commands_without_pictures_load_no_drawing_library(line):
    report = start(line, {"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1].decode()
    loaded = {entry.split("|")[-1].strip() for entry in report.splitlines()}
    assert "queens_render.cli" in loaded
    assert not loaded & {"numpy", "PIL", "queens_render.film.movie", "queens_render.draw"}


@pytest.mark.skipif(IS_WINDOWS, reason="Python has no pseudo-terminals on Windows")
def test_a_terminal_shows_the_counting_pass_and_then_the_time_left():
    import pty

    ours, theirs = pty.openpty()
    impatient = "from queens_render.cli import console, main; console._PATIENCE = -1; main()"
    command = [sys.executable, "-c", impatient, "render", "a.gif", "-n", "4", "--size", "320x400"]
    with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert shown.index(b"Searching") < shown.index(b"left")


def test_an_interrupt_that_lands_in_a_finalizer_is_not_lost():
    script = """
import signal, time
from queens_render.cli import interrupts
interrupts.install()
class Sprite:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
try:
    Sprite()
    while True:
        time.sleep(0.01)
except KeyboardInterrupt:
    print("stopped")
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )
    assert (result.stdout, result.stderr) == ("stopped\n", "")


def test_an_interrupt_while_a_compiled_module_loads_ends_cleanly():
    """The signal comes in Python code that pikepdf's compiled half calls as it starts."""
    script = """
import pathlib, signal, sys, time
from queens_render.cli import main
def interrupt(frame, event, _):
    caller = frame.f_back
    if event == "call" and caller.f_code.co_name == "_call_with_frames_removed":
        if caller.f_back.f_code.co_qualname == "ExtensionFileLoader.exec_module":
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)
def watch(event, details):
    if event == "import" and details[0] == "pikepdf._core" and details[1]:
        sys.setprofile(interrupt)
def never_finish(*_):
    while True:
        time.sleep(0.01)
signal.signal(signal.SIGINT, signal.SIG_DFL)
pathlib.Path.replace = never_finish
sys.addaudithook(watch)
main()
"""
    before = with_old("a.pdf")
    command = [sys.executable, "-c", script, "still", "a.pdf", "-n", "1"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (
        130,
        "Interrupted. No unfinished file was kept.\n",
    )
    assert contents() == before
