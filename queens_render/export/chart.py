"""`stats --chart`: why backtracking wins."""

from dataclasses import replace
from functools import partial
from math import factorial
from pathlib import Path

from queens_render.draw.chart import Bar, draw_chart, power
from queens_render.errors import InputError
from queens_render.export.pictures import PictureFile
from queens_render.export.result import Result, Track
from queens_render.export.scenery import check_look, style_of
from queens_render.options import Options
from queens_render.puzzle.moments import END
from queens_render.puzzle.replay import Replay
from queens_render.puzzle.solvers import METHODS
from queens_render.puzzle.squares import Square
from queens_render.puzzle.stats import Stats, count
from queens_render.puzzle.trace import Trace, fits, search
from queens_render.words import Words

_SIZE, _LEAST_SIDE = (1920, 1080), 400


def write_chart(trace: Trace, path: Path, options: Options, track: Track) -> Result:
    look, file = options.look, PictureFile(path)
    check_look(look)
    style = style_of(look, trace.n, look.size or _SIZE)
    if options.span.until != END:
        raise InputError("--chart compares whole searches. Leave out --until.")
    if min(style.size) < _LEAST_SIDE:
        raise InputError(f"A chart needs a --size of at least {_LEAST_SIDE} px a side.")
    words, stats = style.words, count(trace)
    if not stats.is_whole:
        raise InputError(
            "--chart compares whole searches, and this trace stops early. Record it to its end."
        )
    given = Replay(trace.n, trace).position().given
    heading = words.say("chart_title", board=words.board(given))
    work = _work(stats, _compared(stats, given, track), words)
    method = words.say(str(trace.method) if trace.method in METHODS else "this_trace")
    depths = [Bar(str(depth), value, "safe") for depth, value in enumerate(stats.profile, 1)]
    image = draw_chart(replace(style, title=style.title or heading), work, depths, method)
    return file.save(image, look.title, heading)


def _compared(stats: Stats, given: tuple[Square, ...], track: Track) -> dict[str, Stats]:
    """Each of our methods on the same puzzle, and the trace itself if it is none of them."""
    rivals = [search(stats.n, method=method, given=given) for method in METHODS]
    rivals = list(filter(fits, rivals))
    found = {str(rival.method): count(rival) for rival in track(rivals, len(rivals), "Comparing")}
    return found if stats in found.values() else found | {"this_trace": stats}


def _work(stats: Stats, compared: dict[str, Stats], words: Words) -> list[Bar]:
    n, rows = stats.n, len(stats.profile)
    bars = [
        Bar(words.say("chart_boards", formula=power(n, rows)), n**rows, "muted"),
        Bar(words.say("chart_permutations", formula=f"{rows}!"), factorial(rows), "muted"),
    ]
    for method, counts in compared.items():
        label = partial(words.say, method=words.say(method))
        bars.append(Bar(label("chart_attempts"), counts.attempts, "rejected"))
        if method == "backtracking":
            fewer = counts.attempts - counts.column_conflicts
            bars.append(Bar(label("chart_skipping"), fewer, "rejected"))
        bars.append(Bar(label("chart_placements"), counts.placements, "safe"))
    return [*bars, Bar(words.say("solutions"), stats.solutions, "solution")]
