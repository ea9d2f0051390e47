"""The benchmark. Install the `benchmark` extra, and run it on an otherwise idle machine."""

import sys
from argparse import ArgumentParser
from compileall import compile_dir
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import CHECKOUT, print_figures
from tests.benchmarks.workloads import WORKLOADS, against

parser = ArgumentParser("python -m tests.benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"of: {' '.join(WORKLOADS)}")
parser.add_argument("--against", type=Path, metavar="DIR", help="first compare with that checkout")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(WORKLOADS):
    parser.error(f"unknown: {', '.join(unknown)}. Choose from: {', '.join(WORKLOADS)}")

chosen = {name: WORKLOADS[name] for name in arguments.names or WORKLOADS}
compile_dir(CHECKOUT / "queens_render", quiet=1)
if other := arguments.against:
    if not (other / "queens_render").is_dir():
        parser.error(f"{other} is no checkout: it has no folder queens_render")
    compile_dir(other / "queens_render", quiet=1)
    # First, so that its works take turns. The other workloads use its runs again.
    chosen = {"against": partial(against, other.resolve()), **chosen}

is_missed = False
with TemporaryDirectory() as folder, chdir(folder):
    for name, workload in chosen.items():
        print(f"## {name}\n", flush=True)
        figures = list(workload())
        print_figures(figures)
        is_missed |= any(figure.is_missed for figure in figures)
sys.exit(is_missed)
