"""The built-in lesson: the script lesson.toml, filled in with the words of a language."""

import json
from importlib.resources import files
from pathlib import Path
from string import Template

from queens_render.draw.style import load_theme
from queens_render.errors import InputError, Message, choose, option
from queens_render.lesson.script import as_script_values, read_text
from queens_render.options import DECLARED, Options, Typed
from queens_render.puzzle.board import Axis
from queens_render.puzzle.events import END, FIRST_SOLUTION
from queens_render.puzzle.methods import DEFAULT_RIVALS
from queens_render.puzzle.notations import USUAL_N
from queens_render.puzzle.trace import search
from queens_render.scene_kinds import SCENES
from queens_render.scenes.chart import boards_to_test
from queens_render.timeline import timeline_of
from queens_render.toml_text import read_toml
from queens_render.words import LANGUAGES, Words

_SMALLEST_N = 4
_LARGEST_N = 12
_TOP_LEVEL_OPTIONS = {
    name for name, option in DECLARED.items() if option.scenes or option.is_for_whole_film
} - {"queens"}
_LOOKS = ("title", "theme", "font", "show_attacks")  # no lesson's words depend on these
_CHART_TIMES = ("any_time", "rows_time", "permutations_time", "backtracking_time")
EXAMPLES = Path(__file__).with_name("examples")


def example_script(name: str) -> Path:
    """The script of one of the further lessons that come with the package."""
    names = sorted(path.stem for path in EXAMPLES.glob("*.toml"))
    try:
        path = EXAMPLES / f"{choose(name, names, 'lesson')}.toml"
    except InputError as error:
        raise InputError(f"{error} Or name a .toml file.") from None
    return path


def check_example(path: Path, typed: Typed) -> None:
    """Refuses an option that would change what an example shows, and so make its words false."""
    own = read_toml(read_text(path))
    for key, value in typed.items():
        if DECLARED[key].scenes and key not in _LOOKS and value != own.get(key):
            raise InputError(
                Message(
                    "{setting} would not fit the words of the lesson {name}. Leave it out, "
                    "or copy the lesson with {option.write_script} and edit the copy.",
                    name=path.stem,
                    setting=option(key),
                )
            )


def builtin_script(typed: Typed) -> str:
    """The script of the lesson, with the user's options at its top level."""
    options = Options(**typed)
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
    if options.axis is Axis.COLUMN:
        raise InputError(
            Message(
                "The lesson speaks of filling rows, but {file} fills one column a call. "
                "Swap its rows and columns, or show it in a {option.script} of your own.",
                file=options.code,
            )
        )
    settings = _settings(options, n)
    settings |= as_script_values(
        {name: typed[name] for name in sorted(typed.keys() & _TOP_LEVEL_OPTIONS)}
    )
    language = LANGUAGES[options.lang]
    words = dict(language.lesson)
    if not load_theme(options.theme).has_usual_colours:
        words |= language.without_colours
    words["numbers"] = Template(words["numbers"]).substitute(_testing_times(options.lang))
    words["race_over"] = words["race_tied" if _is_a_tie(n) else "race_won"]
    words["chessboard"] = USUAL_N
    *kinds, last = SCENES
    template = Template(files("queens_render.lesson").joinpath("lesson.toml").read_text("utf-8"))
    return template.substitute(
        {key: _as_toml(text) for key, text in words.items()},
        settings="\n".join(f"{key} = {_as_toml(value)}" for key, value in settings.items()),
        only_for_chess="" if settings["notation"] == "chess" else "# ",
        kinds=f"{', '.join(kinds)} or {last}",
    )


def _settings(options: Options, n: int) -> dict[str, object]:
    """The lesson's defaults for the script's top-level keys."""
    return {
        "title": LANGUAGES[options.lang].lesson["title"],
        "queens": n,
        "lang": options.lang,
        "notation": "zero" if isinstance(options.code, Path) else "one",  # as most programs count
        "code": "python",
    }


def _testing_times(lang: str) -> dict[str, str]:
    """For each bar of the lesson's chart, how long checking that many boards takes, in words."""
    final = timeline_of(search(USUAL_N)).find(END)
    counts = [*boards_to_test(final).values(), final.attempts]
    return dict(zip(_CHART_TIMES, map(Words(USUAL_N, lang).duration, counts), strict=True))


def _is_a_tie(n: int) -> bool:
    """Whether all methods place equally many queens before their first solution."""
    firsts = (timeline_of(search(n, method=each)).find(FIRST_SOLUTION) for each in DEFAULT_RIVALS)
    return len({first.placements for first in firsts}) == 1


def _as_toml(value: object) -> str:
    if isinstance(value, Path) and value.suffix:
        value = value.absolute()  # the script may be written to another folder
    return json.dumps(value, ensure_ascii=False, default=str)
