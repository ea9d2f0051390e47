"""The benchmark: python -m tests.benchmarks [WORKLOAD]...

Every figure is a ratio between processes of one run. Run it on an otherwise idle machine.
"""

import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import baseline, ours, target

EVERY_STEP = "--skip-column-conflicts --panels counters --hold 0"
GIF = f"render a.gif {EVERY_STEP} --size 480x540 --speed 10"
MP4 = f"render a.mp4 {EVERY_STEP} --until step:1000 --speed 30"


def gif():
    """7,656 steps at 480x540"""
    plain = baseline("plain_pillow", 8, "480x540", "b.gif", output="b.gif")
    mine = ours(GIF, "a.gif")
    yield target("times as fast as plain Pillow", plain.seconds / mine.seconds, least=25)
    yield target("peak memory, MB", mine.megabytes, most=150)
    yield target("file size, of plain Pillow's", mine.bytes / plain.bytes, most=1)


def mp4():
    """1,000 steps at 1920x1080"""
    plain = baseline("plain_pillow", 8, "1920x1080", "b.mp4", 1000, output="b.mp4", repeats=3)
    mine = ours(MP4, "a.mp4")
    yield target("times as fast as plain Pillow + imageio", plain.seconds / mine.seconds, least=3)
    yield target("file size, of theirs", mine.bytes / plain.bytes, most=2)


WORKLOADS = {workload.__name__: workload for workload in (gif, mp4)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(WORKLOADS):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(WORKLOADS)}.")
    results = []
    for name in sys.argv[1:] or WORKLOADS:
        print(f"{name}: {WORKLOADS[name].__doc__}", flush=True)
        with TemporaryDirectory() as folder, chdir(folder):
            results += WORKLOADS[name]()
    sys.exit(not all(results))
