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


class Work(NamedTuple):
    label: str
    arguments: list  # for Python
    output: str | None = None


def in_turns(*works, rounds):
    """The median run of each. Taking turns spreads a busy spell of the machine over them all."""
    runs = [[_once(work.arguments, work.output) for work in works] for _ in range(rounds)]
    medians = [sorted(own)[rounds // 2] for own in zip(*runs, strict=True)]
    for work, (seconds, megabytes, size) in zip(works, medians, strict=True):
        file = f"{size / 1e6:7.2f} MB file" if work.output else ""
        print(f"  {work.label:<44}{seconds:8.2f} s{megabytes:7.0f} MB memory {file}", flush=True)
    return medians


def alone(work, rounds=1):
    return in_turns(work, rounds=rounds)[0]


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


def ours(line, output=None, label="queens-render"):
    return Work(label, ["-m", "queens_render", *line.split(), "--quiet"], output)


def baseline(script, *arguments, output):
    return Work(script, [BASELINES / f"{script}.py", *arguments], output)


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
