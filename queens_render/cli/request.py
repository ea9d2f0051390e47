"""What a command line asks for: a trace and checked options."""

import typer

from queens_render.cli.console import Console
from queens_render.errors import InputError
from queens_render.options import ALL, Options, parse_options
from queens_render.puzzle.trace import Trace, load_watched, search, watched

_SEARCH = {"queens": ("n", "-n"), "method": ("method", "--method"), "given": ("given", "--given")}


def read_request(context: typer.Context, console: Console) -> tuple[Trace, Options]:
    typed = {name: value for name, value in context.params.items() if value is not None}
    options = parse_options({name: typed[name] for name in typed if name in ALL})
    chosen = [name for name in _SEARCH if name in typed]
    if "trace_file" not in typed:
        trace = search(**{_SEARCH[name][0]: typed[name] for name in chosen})
    elif chosen:
        raise InputError(f"A trace file says what was searched. Leave out {_SEARCH[chosen[0]][1]}.")
    else:
        trace = load_watched(typed["trace_file"], console.searched)
    return watched(trace, console.searched), options
