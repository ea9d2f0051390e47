"""The chart of why backtracking wins."""

from dataclasses import replace
from functools import partial
from math import factorial

from queens_render.draw.chart import Bar, draw_chart, power
from queens_render.draw.look import look_of
from queens_render.errors import InputError
from queens_render.medium import Medium
from queens_render.options import Options
from queens_render.progress import watcher
from queens_render.puzzle.moments import END
from queens_render.puzzle.position import Position
from queens_render.puzzle.solvers import METHODS
from queens_render.puzzle.trace import fits, search
from queens_render.scenes.pictures import pictures_scene
from queens_render.scenes.scene import Scene
from queens_render.timeline.timeline import Timeline, timeline_of
from queens_render.words import Words

_SIZE, _LEAST_SIDE = (1920, 1080), 400


def chart_scene(timeline: Timeline, options: Options, medium: Medium) -> Scene:
    look = look_of(replace(options, size=options.size or _SIZE), timeline.n, medium)
    if options.until != END:
        raise InputError("--chart compares whole searches. Leave out --until.")
    if min(look.size) < _LEAST_SIDE:
        raise InputError(f"A chart needs a --size of at least {_LEAST_SIDE} px a side.")
    words, final, name = look.words, timeline_of(timeline.trace).find(END), timeline.trace.method
    if not final.is_exhausted():
        raise InputError(
            "--chart compares whole searches, and this trace stops early. Record it to its end."
        )
    heading = words.say("chart_title", board=words.board(final.given))
    work = _work(final, words)
    method = words.say(str(name) if name in METHODS else "this_trace")
    depths = [Bar(str(depth), value, "safe") for depth, value in enumerate(final.profile, 1)]
    titled = replace(look, title=look.title or heading)
    return pictures_scene(
        look, medium, [heading], lambda _: draw_chart(titled, work, depths, method)
    )


def _compared(final: Position) -> dict[str, Position]:
    """Each of our methods on the same puzzle, and the trace itself if it is none of them."""
    rivals = list(filter(fits, (search(final.n, method=m, given=final.given) for m in METHODS)))
    tracked = watcher.get().track(rivals, len(rivals), "Comparing")
    found = {str(rival.method): timeline_of(rival).find(END) for rival in tracked}
    is_known = any((at.step, at.profile) == (final.step, final.profile) for at in found.values())
    return found if is_known else found | {"this_trace": final}


def _work(final: Position, words: Words) -> list[Bar]:
    n, rows = final.n, len(final.profile)
    bars = [
        Bar(words.say("chart_boards", formula=power(n, rows)), n**rows, "muted"),
        Bar(words.say("chart_permutations", formula=f"{rows}!"), factorial(rows), "muted"),
    ]
    for method, counts in _compared(final).items():
        label = partial(words.say, method=words.say(method))
        bars.append(Bar(label("chart_attempts"), counts.attempts, "rejected"))
        if method == "backtracking":
            fewer = counts.attempts - counts.column_conflicts
            bars.append(Bar(label("chart_skipping"), fewer, "rejected"))
        bars.append(Bar(label("chart_placements"), counts.placements, "safe"))
    return [*bars, Bar(words.say("solutions"), final.solutions, "solution")]
