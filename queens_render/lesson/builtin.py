"""The built-in lesson: an ordinary script, in the words of a language."""

import json
import tomllib
from importlib.resources import files
from pathlib import Path
from string import Template

from queens_render.errors import InputError, Message
from queens_render.lesson.markup import literal
from queens_render.options import STYLE, Options
from queens_render.puzzle.events import Moment
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.puzzle.notations import USUAL_N
from queens_render.puzzle.trace import search
from queens_render.scenes import KINDS
from queens_render.scenes.chart import ChartBuilder
from queens_render.timeline import timeline_of
from queens_render.timeline.searches import Searches

SMALLEST = 4
LARGEST = 12

_AT_THE_TOP = STYLE | {"fps", "voice", "words", "logo"}
_TIMES = ("any_time", "rows_time", "permutations_time", "backtracking_time")


def lesson_text(options: Options) -> str:
    """The script of the lesson, with the user's options at its top level."""
    n = options.queens or USUAL_N
    if not SMALLEST <= n <= LARGEST:
        raise InputError(
            Message(
                "The lesson is written for {option.queens:{low}} to {high}, not {n}. "
                "Choose one of those, or use render.",
                low=SMALLEST,
                high=LARGEST,
                n=n,
            )
        )
    words = tomllib.loads(_packaged(f"words/lessons/{options.lang}.toml"))
    top = {
        "title": words["title"],
        "queens": n,
        "lang": options.lang,
        "notation": "zero" if isinstance(options.code, Path) else "one",  # as most programs count
        "code": "python",
    }
    top |= {name: getattr(options, name) for name in sorted(options.named & _AT_THE_TOP)}
    if "title" in options.named:
        top["title"] = literal(options.title)
    template = Template(_packaged("lesson/lesson.toml"))
    settings = "\n".join(f"{key} = {_toml(value)}" for key, value in top.items())
    *kinds, last = KINDS
    words["numbers"] = Template(words["numbers"]).substitute(_testing_times(options.lang))
    words["race_over"] = words["race_tied" if _is_a_tie(n) else "race_won"]
    words["chessboard"] = USUAL_N
    words["numbering"] = "one" if top["notation"] == "chess" else top["notation"]
    texts = {key: _toml(text) for key, text in words.items()}
    return template.substitute(texts, settings=settings, kinds=f"{', '.join(kinds)} or {last}")


def _testing_times(lang: str) -> dict[str, str]:
    """How long each row of the lesson's chart takes, in words."""
    chart = ChartBuilder(Options(methods=(), lang=lang), Searches())
    return dict(zip(_TIMES, map(chart.words.lasting, chart.boards_tested), strict=True))


def _is_a_tie(n: int) -> bool:
    """Whether all methods place equally many queens before their first solution."""
    firsts = (
        timeline_of(search(n, method=each)).find(Moment("solution", 1)) for each in TREE_METHODS
    )
    return len({first.placements for first in firsts}) == 1


def _packaged(name: str) -> str:
    return files("queens_render").joinpath(name).read_text("utf-8")


def _toml(value: object) -> str:
    if isinstance(value, Path) and value.suffix:
        value = value.absolute()  # the script may be written to another folder
    return json.dumps(value, ensure_ascii=False, default=str)
