"""The Python face of the commands. Drawing libraries load on first use.

Keywords are the options of the command of the same name, with `_` for `-`; `--from` is `start=`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from queens_render.errors import (
    KEYWORDS,
    InputError,
    QueensError as QueensError,
    QueensWarning as QueensWarning,
    choose,
)
from queens_render.options import DECLARED, Options, Typed, parse_values, taken_by
from queens_render.puzzle.board import (
    Markers,
    Square,
    SquareLike,
    board_size,
    parse_square,
    square_name,
)
from queens_render.puzzle.events import Event as Event
from queens_render.puzzle.trace import Trace as Trace, load as load, search as search
from queens_render.reporting import Result as Result, Written as Written

if TYPE_CHECKING:
    from PIL.Image import Image

Target = str | PathLike[str]

_TAKE_A_TRACE = ("render", "race", "still", "figure", "snapshots")


class Board:
    """An n x n board of queens that do not attack each other.

    A square is a chess name ("d5"), a (row, col) pair from the top left, or an index from 0.
    """

    def __init__(self, n: int = 8) -> None:
        self._markers = Markers(board_size(n))

    def __repr__(self) -> str:
        names = [square_name(self.n, queen) for queen in self.queens]
        return f"<Board n={self.n} queens={names}>"

    def _repr_png_(self) -> bytes:
        """The picture that Jupyter shows."""
        from queens_render.writers.images import encode_png

        side = max(360, 28 * self.n)
        return encode_png(position(self.queens, n=self.n, panels="none", size=(side, side)))

    @property
    def n(self) -> int:
        return self._markers.n

    @property
    def queens(self) -> list[Square]:
        """The (row, col) of each queen, top row first."""
        return [queen for queen in self._markers.rows if queen]

    def place(self, square: SquareLike) -> None:
        """Put a queen on a safe square."""
        self._markers.place(*parse_square(self.n, square))

    def lift(self, square: SquareLike) -> None:
        """Take a queen back."""
        self._markers.lift(*parse_square(self.n, square))

    def attackers(self, square: SquareLike) -> list[Square]:
        """The (row, col) of each queen that attacks a square."""
        return [attack.by for attack in self._markers.attacks(*parse_square(self.n, square))]


def lecture(*targets: Target, script: Target | None = None, **options: object) -> Result:
    """Write the built-in lesson, or a script's, to each target."""
    from queens_render.lesson.lecture import lecture

    return lecture(targets, _typed("lecture", options | {"script": script}))


def render(trace: Trace, *targets: Target, **options: object) -> Result:
    """Write a clip to each target, in the format that its suffix names."""
    from queens_render.jobs import render

    return render(_require_trace(trace), targets, _typed("render", options))


def race(
    traces: Sequence[Trace] | Mapping[str, Trace], *targets: Target, **options: object
) -> Result:
    """Race two to four traces side by side. A mapping gives each its name."""
    from queens_render.entrants import name_entrants
    from queens_render.jobs import race

    is_several = isinstance(traces, Iterable) and not isinstance(traces, Trace)
    listed: Any = traces if is_several else [traces]
    named = name_entrants(listed)
    entrants = [(name, _require_trace(trace)) for name, trace in named]
    return race(entrants, targets, _typed("race", options))


def still(
    trace: Trace, target: Target | None = None, *, at: str | None = None, **options: object
) -> Image:
    """The picture at a moment, by default the first solution; also saved if a target is given."""
    from queens_render.jobs import still

    return still(_require_trace(trace), target, _typed("still", options | {"at": at})).image()


def position(text_or_squares: object, target: Target | None = None, **options: object) -> Image:
    """The picture of any position, with its verdict; also saved if a target is given.

    It is a text as the command reads it, a list of squares, or a column for each row.
    """
    from queens_render.jobs import position
    from queens_render.scene_kinds import read_shown_position
    from queens_render.searches import Searches

    typed = _typed("position", options)
    shown = read_shown_position(text_or_squares, Options(**typed), Searches())
    return position(shown, target, typed).image()


def figure(trace: Trace, kind: str, target: Target | None = None, **options: object) -> Image:
    """A figure, such as "tree", "symmetry" or "poster"; also saved if a target is given."""
    from queens_render.jobs import figure
    from queens_render.scene_kinds import FIGURES

    name = choose(kind, FIGURES, "figure")
    return figure(_require_trace(trace), name, target, _typed("figure", options)).image()


def snapshots(trace: Trace, folder: Target | None = None, **options: object) -> Result:
    """Write a PNG of each solution into a folder."""
    from queens_render.jobs import snapshots

    return snapshots(_require_trace(trace), folder, _typed("snapshots", options))


def exercises(*targets: Target, **options: object) -> Result:
    """Write questions with their keys to each target: a .pdf, .xml, .zip or .json."""
    from queens_render.quiz import exercises

    return exercises(targets, Options(**_typed("exercises", options)))


def mark(*files: Target | Iterable[Target], **options: object) -> list[dict[str, Any]]:
    """A row of marks for each output or trace of `n` queens, in files, folders or zips."""
    from queens_render.grading import mark

    groups = (
        each if isinstance(each, Iterable) and not isinstance(each, str) else [each]
        for each in files
    )
    rows, _, _ = mark(
        [file for group in groups for file in group], Options(**_typed("mark", options))
    )
    return [row._asdict() for row in rows]


def _typed(command: str, keywords: Mapping[str, object]) -> Typed:
    """Checks a function's keywords, which are the options of the command of its name."""
    keywords = dict(keywords)
    allowed = []
    for name in taken_by("commands", command):
        option = DECLARED[name]
        if option.is_for_terminal or (option.chooses_search and command in _TAKE_A_TRACE):
            continue
        allowed.append(name)
        second = KEYWORDS.get(name, "")
        if (value := keywords.pop(second, None)) is not None:
            if keywords.get(name) is not None:
                raise InputError(f"{second} and {name} are the same option. Give only one of them.")
            keywords[name] = value
    return parse_values(keywords, allowed)


def _require_trace(trace: object) -> Trace:
    if not isinstance(trace, Trace):
        raise InputError(
            f"The first argument must be a Trace, not {type(trace).__name__}. "
            "Get one from search(n), load(path) or Trace.from_events(n, events)."
        )
    return trace
