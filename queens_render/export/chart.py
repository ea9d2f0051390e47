"""`stats --chart`: why backtracking wins."""

from dataclasses import replace
from math import factorial
from pathlib import Path

from queens_render.draw.chart import Bar, draw_chart, power
from queens_render.errors import InputError
from queens_render.export.result import Result
from queens_render.export.scenery import check_look, style_of
from queens_render.export.still import PictureFile
from queens_render.options import Options
from queens_render.puzzle.moments import END
from queens_render.puzzle.stats import Stats, count
from queens_render.puzzle.trace import Trace
from queens_render.words import Words

_SIZE, _LEAST_SIDE = (1920, 1080), 400


def write_chart(trace: Trace, path: Path, options: Options) -> Result:
    look, file = options.look, PictureFile(path)
    check_look(look)
    style = style_of(look, trace.n, look.size or _SIZE)
    if options.span.until != END:
        raise InputError("--chart compares whole searches. Leave out --until.")
    if min(style.size) < _LEAST_SIDE:
        raise InputError(f"A chart needs a --size of at least {_LEAST_SIDE} px a side.")
    words, stats = style.words, count(trace)
    heading = words.say("chart_title", n=trace.n)
    depths = [Bar(str(depth), value, "safe") for depth, value in enumerate(stats.profile, 1)]
    image = draw_chart(replace(style, title=style.title or heading), _work(stats, words), depths)
    return file.save(image, look.title, heading)


def _work(stats: Stats, words: Words) -> list[Bar]:
    n, rows = stats.n, len(stats.profile)
    return [
        Bar(words.say("chart_boards", formula=power(n, rows)), n**rows, "muted"),
        Bar(words.say("chart_permutations", formula=f"{rows}!"), factorial(rows), "muted"),
        Bar(words.say("attempts"), stats.attempts, "rejected"),
        Bar(words.say("chart_skipping"), stats.attempts - stats.column_conflicts, "rejected"),
        Bar(words.say("placements"), stats.placements, "safe"),
        Bar(words.say("solutions"), stats.solutions, "solution"),
    ]
