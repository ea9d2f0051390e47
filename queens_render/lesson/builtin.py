"""The built-in lesson: the script lesson.toml, filled in with the words of a language."""

import json
from importlib.resources import files
from pathlib import Path
from string import Template

from queens_render.errors import InputError, Message, choose
from queens_render.lesson.markup import escape_braces
from queens_render.options import DECLARED, Options
from queens_render.puzzle.events import Moment
from queens_render.puzzle.methods import DEFAULT_RIVALS
from queens_render.puzzle.notations import USUAL_N
from queens_render.puzzle.trace import search
from queens_render.scenes import KINDS
from queens_render.scenes.chart import ChartBuilder
from queens_render.timeline import timeline_of
from queens_render.timeline.searches import Searches
from queens_render.words import LANGUAGES

_SMALLEST_N = 4
_LARGEST_N = 12
_TOP_LEVEL_OPTIONS = {
    name for name, option in DECLARED.items() if option.scenes or option.is_for_whole_film
} - {"queens"}
_CHART_TIMES = ("any_time", "rows_time", "permutations_time", "backtracking_time")
EXAMPLES = Path(__file__).with_name("examples")  # copies of those in docs/, which no install has


def example_script(name: str) -> Path:
    """The script of one of the further lessons that come with the package."""
    names = sorted(path.stem for path in EXAMPLES.glob("*.toml"))
    try:
        return EXAMPLES / f"{choose(name, names, 'lesson')}.toml"
    except InputError as error:
        raise InputError(f"{error} Or name a .toml file.") from None


def builtin_script(options: Options) -> str:
    """The script of the lesson, with the user's options at its top level."""
    n = options.queens or USUAL_N
    if not _SMALLEST_N <= n <= _LARGEST_N:
        raise InputError(
            Message(
                "The lesson is written for {option.queens:{low}} to {high}, not {n}. "
                "Choose one of those, or use render.",
                low=_SMALLEST_N,
                high=_LARGEST_N,
                n=n,
            )
        )
    settings = _settings(options, n)
    words = dict(LANGUAGES[options.lang].lesson)
    words["numbers"] = Template(words["numbers"]).substitute(_testing_times(options.lang))
    words["race_over"] = words["race_tied" if _is_a_tie(n) else "race_won"]
    words["chessboard"] = USUAL_N
    *kinds, last = KINDS
    template = Template(files("queens_render.lesson").joinpath("lesson.toml").read_text("utf-8"))
    return template.substitute(
        {key: _as_toml(text) for key, text in words.items()},
        settings="\n".join(f"{key} = {_as_toml(value)}" for key, value in settings.items()),
        only_for_chess="" if settings["notation"] == "chess" else "# ",
        kinds=f"{', '.join(kinds)} or {last}",
    )


def _settings(options: Options, n: int) -> dict[str, object]:
    """The script's top-level keys: the lesson's defaults, and over them what the user gave."""
    settings = {
        "title": LANGUAGES[options.lang].lesson["title"],
        "queens": n,
        "lang": options.lang,
        "notation": "zero" if isinstance(options.code, Path) else "one",  # as most programs count
        "code": "python",
    }
    if options.is_turned:  # by the user's code; but the lesson speaks of rows
        settings["by_column"] = False
    for name in sorted(options.named & _TOP_LEVEL_OPTIONS):
        settings[name] = getattr(options, name)
    if "title" in options.named:
        settings["title"] = escape_braces(options.title)
    return settings


def _testing_times(lang: str) -> dict[str, str]:
    """How long it takes to test the boards of each row of the lesson's chart, in words."""
    chart = ChartBuilder(Options(methods=(), lang=lang), Searches())
    return dict(zip(_CHART_TIMES, map(chart.words.duration, chart.boards_tested), strict=True))


def _is_a_tie(n: int) -> bool:
    """Whether all methods place equally many queens before their first solution."""
    firsts = (
        timeline_of(search(n, method=each)).find(Moment("solution", 1)) for each in DEFAULT_RIVALS
    )
    return len({first.placements for first in firsts}) == 1


def _as_toml(value: object) -> str:
    if isinstance(value, Path) and value.suffix:
        value = value.absolute()  # the script may be written to another folder
    return json.dumps(value, ensure_ascii=False, default=str)
