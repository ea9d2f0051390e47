"""Timing whole processes, start-up included."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).parent / "baselines"


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak memory of the largest process; nan on Windows
    bytes: int


def run(label, arguments, output=None, repeats=1):
    """The median of some runs of Python with these arguments."""
    median = sorted(_once(arguments, output) for _ in range(repeats))[repeats // 2]
    size = f"{median.bytes / 1e6:7.2f} MB file" if output else ""
    print(
        f"  {label:<44}{median.seconds:8.2f} s{median.megabytes:7.0f} MB memory {size}", flush=True
    )
    return median


def _once(arguments, output):
    start, megabytes = time.perf_counter(), float("nan")
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    if process.wait():
        raise SystemExit(f"Failed: {arguments}")
    return Run(time.perf_counter() - start, megabytes, Path(output).stat().st_size if output else 0)


def ours(line, output=None, label="queens-render", repeats=3):
    return run(label, ["-m", "queens_render", *line.split(), "--quiet"], output, repeats)


def baseline(script, *arguments, output, repeats=1):
    return run(script, [BASELINES / f"{script}.py", *arguments], output, repeats)


def floor(name, line):
    """What floors.py measures of a command."""
    command = [
        sys.executable,
        Path(__file__).with_name("floors.py"),
        name,
        *line.split(),
        "--quiet",
    ]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    print(f"  {name + ' (floors.py)':<44}{found['seconds']:8.2f} s", flush=True)
    return found


def figure(what, value):
    print(f"         {what:<52}{value:8.2f}", flush=True)


def target(what, value, least=None, most=None):
    """Print a figure beside its target, and return whether it is met."""
    met = value >= least if most is None else value <= most
    goal = f">= {least}" if most is None else f"<= {most}"
    print(f"  {'met   ' if met else 'MISSED'} {what:<52}{value:8.2f}  (target {goal})", flush=True)
    return met
