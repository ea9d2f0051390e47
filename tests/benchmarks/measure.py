"""Times whole processes, start-up included, and prints the figures as Markdown."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from statistics import median
from typing import NamedTuple

import psutil

CHECKOUT = Path(__file__).parents[2]
_SAMPLE_SECONDS = 0.05  # more often would take time from the work


class Work(NamedTuple):
    label: str
    arguments: tuple  # for Python
    output: str = ""  # a file or a folder
    rounds: int = 3
    checkout: Path = CHECKOUT


class Run(NamedTuple):
    seconds: float
    memory: float  # the peak, in MB, of the process and its descendants together
    size: float  # of the output, in MB


class Figure(NamedTuple):
    """A result, with its target if it has one."""

    label: str
    value: float
    least: float | None = None
    most: float | None = None

    @property
    def is_missed(self):
        is_low = self.least is not None and self.value < self.least
        is_high = self.most is not None and self.value > self.most
        return is_low or is_high


_measured = {}


def measure(*works):
    """Prints and returns the medians of each work. One that was measured before is not run again.

    The works take turns, which spreads a busy spell of the machine over them all.
    """
    runs = {work: [] for work in works if work not in _measured}
    for turn in range(max(work.rounds for work in works)):
        for work in runs:
            if turn < work.rounds:
                runs[work].append(run(work))
    for work, own in runs.items():
        _measured[work] = Run(*map(median, zip(*own, strict=True)))

    rows = []
    for work in works:
        seconds, memory, size = _measured[work]
        file = f"{size:.2f} MB" if work.output else ""
        rows.append([work.label, f"{seconds:.2f}", f"{memory:,.0f} MB", file, work.rounds])
    _print_table(["Work", "Seconds", "Memory", "File", "Runs"], rows)
    return [_measured[work] for work in works]


def run(work):
    if work.output and Path(work.output).is_dir():  # or earlier pictures would be kept, and counted
        rmtree(work.output)
    command = [sys.executable, *map(str, work.arguments)]
    environment = {**os.environ, "PYTHONPATH": str(work.checkout)}
    start = time.perf_counter()
    process = psutil.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    peak = 0
    with ThreadPoolExecutor() as pool:
        ended = pool.submit(process.communicate)
        while not wait([ended], _SAMPLE_SECONDS).done:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
    seconds = time.perf_counter() - start
    if process.returncode:
        _, errors = ended.result()
        sys.exit(f"Failed: {work.label}\n{errors.decode(errors='replace')}")
    size = _bytes_in(Path(work.output)) if work.output else 0
    return Run(seconds, peak / 1e6, size / 1e6)


def _bytes_in(path):
    return sum(map(_bytes_in, path.iterdir())) if path.is_dir() else path.stat().st_size


def print_figures(figures):
    rows = []
    for figure in figures:
        label, value, least, most = figure
        target = f"at least {least}" if least else f"at most {most}" if most else ""
        rows.append([label, f"{value:.3g}", f"{target}: missed" if figure.is_missed else target])
    _print_table(["Figure", "Measured", "Target"], rows)


def _print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
