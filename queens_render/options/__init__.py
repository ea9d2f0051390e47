"""Every option, declared once: how it is spelt, how it is checked and who takes it.

The command line, Python's keywords and a script's keys all end here. `parse_values` checks
what was typed; a command refuses any of it that would have no effect, and makes an `Options`.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from queens_render.errors import InputError, Message, choose, option_context
from queens_render.files import file_path
from queens_render.options import values
from queens_render.options.declaration import Option as Option
from queens_render.puzzle.board import Axis, board_size
from queens_render.puzzle.events import END, MOMENTS, START, Moment, check_order, parse_moment
from queens_render.puzzle.local_search import RANGES
from queens_render.puzzle.methods import METHODS, method_name
from queens_render.words import LANGUAGES, NOTATIONS, Words
from queens_render.words.listings import FILE_NAMES
from queens_render.words.own_code import OUR_NAMES, OwnNames, own_listing

MAX_FRAMES = 200_000
MAX_RUNS = 100_000
PANELS = (
    "counters",
    "caption",
    "tree",
    "code",
    "stack",
    "arrays",
    "domains",
    "solutions",
    "conflicts",
)
QUESTIONS = ("free", "complete", "trace", "arrays", "domains", "climb")
MAX_VERSIONS = 500

Typed = Mapping[str, Any]  # the checked values that a user gave, by the names of their options


def _option(*declaration: Any, default: object = None, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(*declaration, **more)})


def _choices(names: Iterable[str]) -> str:
    """Lists names for the help. The first is the default."""
    default, *others, last = names
    return f"{', '.join([f'{default} (default)', *others])} or {last}."


def _methods(value: object) -> tuple[str, ...]:
    return tuple(map(method_name, values.method_names(value)))


def _code(value: object) -> str | Path:
    """Reads the name of one of our listings, or the path of the user's own."""
    if isinstance(value, Path) or (isinstance(value, str) and re.search(r"[./\\]", value)):
        return file_path(value)
    try:
        return choose(value, FILE_NAMES, "kind of code")
    except InputError as error:
        raise InputError(f"{error} Or name a file, such as queens.cpp.") from None


def _paths(value: object) -> tuple[Path, ...]:
    return tuple(map(file_path, value if isinstance(value, list | tuple) else [value]))


def _panel_names(value: object) -> tuple[str, ...]:
    return tuple(choose(name, PANELS, "panel") for name in values.names(value))


def _question_names(value: object) -> tuple[str, ...]:
    if names := values.names(value):
        return tuple(dict.fromkeys(choose(name, QUESTIONS, "question") for name in names))
    raise InputError(f"A quiz needs a question. Choose from: {', '.join(QUESTIONS)}.")


def _whole(low: int, high: int) -> Callable[[object], int]:
    return partial(values.whole, low=low, high=high)


_SEARCHING = "render snapshots still figure solve stats trace"
_STYLED = "lecture render race snapshots still position"
_DRAWN = "all but subtitles table"
_TIMED = "animation video subtitles"

# One for each heading of the help, with the takers that most of its options have.
_search = partial(_option, "Search", chooses_search=True)
_local = partial(
    _option,
    "Local search",
    commands=f"{_SEARCHING} race",
    scenes="all but position",
    chooses_search=True,
)
_boards = partial(_option, "Boards")
_lesson = partial(_option, "Lesson", commands="lecture")
_quiz = partial(_option, "Quiz", commands="exercises")
_clip = partial(_option, "Clip")
_pace = partial(_option, "Pace", commands="render race", scenes="search race", formats=_TIMED)
_style = partial(_option, "Look", commands=f"{_STYLED} figure stats", scenes="all", formats=_DRAWN)
_output = partial(_option, "Output")


@dataclass(frozen=True)
class Options:
    """Checked values. None stands for the default of the command, or of the output's format."""

    queens: int | None = _search(
        "-n --queens N",
        "Size of the board, 1 to 26. Default: 8.",
        board_size,
        commands="all",
        scenes="all",
    )
    method: str | None = _search(
        "--method NAME",
        _choices(METHODS),
        method_name,
        commands=_SEARCHING,
        scenes="all but position race",
    )
    given: str | list[object] | None = _search(
        "--given SQUARES",
        "Queens that never move: a8,d5, or any form that position reads.",
        values.text_or_stdin,  # its squares depend on the board, so they are read with the search
        commands=f"{_SEARCHING} race",
        scenes="all but position",
    )
    by_column: bool | None = _search(
        "--by-column",
        "A queen in each column, from the left. Default: as your own --code does.",
        commands=f"{_SEARCHING} race exercises position mark",
        scenes="all",
    )
    trace: Path | None = _search(
        "--trace FILE",
        "Replay a trace; - reads it from a pipe.",
        file_path,
        commands=_SEARCHING,
        scenes="all but position race",
    )
    first_board: str | list[object] | None = _local(
        "--start POSITION",
        "The first board, in any form that position reads.",
        values.text_or_stdin,
        key="start",
    )
    seed: int | None = _local(
        "--seed N",
        "Fixes every random choice. Default: 0.",
        _whole(*RANGES["seed"]),
        commands=f"{_SEARCHING} race exercises",
    )
    sideways: int | None = _local(
        "--sideways N",
        "Level moves in a row for hill-climbing. Default: 0.",
        _whole(*RANGES["sideways"]),
    )
    restarts: int | None = _local(
        "--restarts N", "Fresh starts for hill-climbing. Default: 0.", _whole(*RANGES["restarts"])
    )
    max_steps: int | None = _local(
        "--max-steps N",
        "Steps before min-conflicts stops. Default: 1000.",
        _whole(*RANGES["max_steps"]),
    )
    runs: int | None = _local(
        "--runs N",
        "Sum up this many runs, each with the next seed.",
        _whole(1, MAX_RUNS),
        commands="stats",
        scenes="",
    )
    methods: tuple[str, ...] | None = _search(
        "--methods LIST",
        "Ours that race, or none. Default: the three that backtrack.",
        _methods,
        commands="race",
        scenes="race numbers",
    )
    traces: tuple[Path, ...] = _search(
        "--trace FILE...",
        "Another solver's trace, to race; repeat it for more.",
        _paths,
        default=(),
        commands="race",
        scenes="race",
        key="trace",
    )
    show_mistakes: bool = _search(
        "--show-mistakes",
        "Draw an illegal trace up to its first mistake.",
        default=False,
        commands="render still",
        scenes="search",
        chooses_search=False,
    )

    pick: int | None = _boards(
        "--pick K",
        "Which of several boards, from 1.",
        _whole(1, 1_000_000),
        commands="position",
        scenes="position",
    )
    want: str = _boards(
        "--want WHAT",
        "What passes: all solutions (default), one, unique (one of each family) or last (board).",
        partial(choose, names=("all", "one", "unique", "last"), what="wish"),
        default="all",
        commands="mark",
    )

    script: Path | None = _lesson(
        "--script FILE", "Render this script; or constraints, or local-search.", file_path
    )
    write_script: Path | None = _lesson(
        "--write-script FILE", "Write the built-in lesson as a script to edit.", file_path
    )
    voice: Path | None = _lesson(
        "--voice NAME",
        "Speak: default, a Piper voice, or an .onnx file.",
        file_path,
        formats="video subtitles notes",
        is_for_whole_film=True,
    )
    logo: Path | None = _lesson(
        "--logo FILE", "A picture for a corner of every scene.", file_path, is_for_whole_film=True
    )
    scene: tuple[int, ...] | None = _lesson(
        "--scene LIST", "Only these, such as 4 or 1-4,6. --dry-run numbers them.", values.numbers
    )
    chapter: str | None = _lesson(
        "--chapter LIST", "Only these, by name or number, such as 1,3.", values.chapters
    )
    split: bool = _lesson("--split", "Write each output once a chapter.", default=False)
    draft: bool = _lesson(
        "--draft", "A quick video to check, without easing.", default=False, formats="video"
    )
    words: str = _lesson(
        "--words WHERE",
        "auto (default) prints only words that have no sound; screen prints them all.",
        partial(choose, names=("auto", "screen"), what="place for the words"),
        default="auto",
        is_for_whole_film=True,
    )

    versions: int = _quiz(
        "--versions N",
        f"Different sheets, up to {MAX_VERSIONS}. Default: 1.",
        _whole(1, MAX_VERSIONS),
        default=1,
    )
    questions: tuple[str, ...] | None = _quiz(
        "--questions LIST",
        f"Any of {', '.join(QUESTIONS)}. Default: the first four.",
        _question_names,
    )

    at: Moment | None = _clip(
        "--at MOMENT",
        f"{MOMENTS}. Default: the first solution, if any.",
        parse_moment,
        commands="still figure",
        scenes="symmetry diagonals",
    )
    skip_column_conflicts: bool = _clip(
        "--skip-column-conflicts",
        "Neither show nor count attempts in a taken column.",
        default=False,
        commands="render snapshots still figure solve stats",
        scenes="all but text image position race",
    )
    start: Moment = _clip(
        "--from MOMENT",
        f"First step: {MOMENTS}.",
        parse_moment,
        default=START,
        commands="render snapshots still figure solve",
        scenes="search solutions tree",
        key="from",
    )
    until: Moment | None = _clip(
        "--until MOMENT",
        "Last step, such as solution:1. Default: end.",
        parse_moment,
        commands=f"{_SEARCHING} race",
        scenes="all but position symmetry diagonals",
    )

    speed: float | None = _pace(
        "--speed STEPS",
        "A steady pace in steps a second, in place of the story.",
        partial(values.number, low=0.01, high=100_000_000),
    )
    duration: float | None = _pace(
        "--duration TIME",
        "Length: 45, 45s, 2m or 1:30. Default: at most 60 s.",
        partial(values.seconds, least=0.1),
        commands="render race figure",
        scenes="all",
    )
    hold: float | None = _pace(
        "--hold SECONDS",
        "Extra pause on the opening, solutions and close. Default: 1.5 with --speed.",
        partial(values.seconds, least=0),
    )
    fps: Fraction = _pace(
        "--fps N",
        "Frames a second of a video, such as 25 or 29.97. Default: 30.",
        values.frame_rate,
        default=Fraction(30),
        commands="lecture render race figure",
        scenes="",
        formats="video subtitles notes",
        is_for_whole_film=True,
    )

    size: tuple[int, int] | None = _style(
        "--size WxH",
        "Pixels, or 720p, 1080p or 4k.",
        values.pixel_size,
        scenes="",
        is_for_whole_film=True,
    )
    panels: tuple[str, ...] | None = _style(
        "--panels LIST",
        f"Any of {', '.join(PANELS)}; or none.",
        _panel_names,
        commands=_STYLED,
        scenes="search race position",
        formats="all but table",
    )
    code: str | Path | None = _style(
        "--code NAME",
        "Show the code, as pseudo (default), python or java; or a file of your own.",
        _code,
        commands="lecture render snapshots still",
        scenes="search",
        formats="all but table",
    )
    theme: Path = _style(
        "--theme NAME",
        "light (default), dark, print or a .toml file.",
        file_path,
        default=Path("light"),
        formats="all but table",  # captions name its colours
    )
    notation: str | None = _style(
        "--notation NAME",
        "chess, or row and column from zero or one. Default: zero with code, one with domains.",
        partial(choose, names=NOTATIONS, what="notation"),
        commands="all",
        formats="all",
    )
    lang: str = _style(
        "--lang CODE",
        _choices(LANGUAGES),
        partial(choose, names=LANGUAGES, what="language"),
        default="en",
        commands="all but mark trace",
        formats="all but table",
    )
    title: str = _style(
        "--title TEXT",
        "A heading over the picture.",
        values.title,
        default="",
        commands=f"{_STYLED} figure stats exercises",
    )
    font: Path | None = _style(
        "--font FILE", "A .ttf or .otf font for all text but code.", file_path
    )
    show_attacks: bool = _style(
        "--show-attacks",
        "Dot the squares under attack.",
        default=False,
        commands=_STYLED,
        scenes="search race position",
    )
    show_conflicts: bool = _style(
        "--show-conflicts",
        "Number each square with the pairs left by a move there.",
        default=False,
        commands="position",
        scenes="position",
    )

    max_size: int | None = _output(
        "--max-size BYTES",
        "Budget for a GIF, such as 2MB.",
        values.byte_size,
        commands="render race",
        formats="animation",
    )
    max_frames: int | None = _output(
        "--max-frames N",
        "Budget for a GIF, a deck or DIR/.",
        _whole(2, MAX_FRAMES),
        commands="render race",
        formats="animation deck folder",
    )
    transparent: bool = _output(
        "--transparent",
        "No background, in a PNG or a WebP.",
        default=False,
        commands="render race snapshots still position figure stats",
        formats="folder .png .webp",
    )
    loop: bool = _output(
        "--loop/--no-loop",
        "Repeat a GIF. Default: loop.",
        default=True,
        commands="render race figure",
        formats="animation",
    )
    dry_run: bool = _output(
        "--dry-run",
        "Report frames and length; draw nothing.",
        default=False,
        commands="lecture render race",
    )
    spoken: bool = _output(
        "--spoken",
        "With --dry-run, print each sentence as the voice gets it.",
        default=False,
        commands="lecture",
    )
    unique: bool = _output(
        "--unique",
        "Only the first of each symmetry class.",
        default=False,
        commands="snapshots figure solve",
        scenes="solutions",
    )
    sheet: Path | None = _output(
        "--sheet FILE", "Also a contact sheet, such as all.pdf.", file_path, commands="snapshots"
    )
    chart: Path | None = _output(
        "--chart FILE", "Also a chart of the work, such as work.png.", file_path, commands="stats"
    )
    report: Path | None = _output(
        "--report FILE", "Also the table as a .csv file.", file_path, commands="mark"
    )
    pictures: Path | None = _output(
        "--pictures DIR",
        "Draw each student's first wrong or missed board.",
        file_path,
        commands="mark",
    )
    format: str | None = _output(
        "--format NAME",
        "How to print; see above.",
        str,
        commands="position solve stats mark",
        is_for_terminal=True,
    )
    open: bool = _output(
        "--open",
        "Open the result when it is written.",
        default=False,
        commands="all but solve mark trace",
        is_for_terminal=True,
    )
    quiet: bool = _output(
        "--quiet",
        "No progress bar and no summary.",
        default=False,
        commands="all",
        is_for_terminal=True,
    )

    def __post_init__(self) -> None:
        check_order(self.start, self.end)
        if self.speed and self.duration:
            raise InputError(
                Message(
                    "{option.speed} and {option.duration} both set the pace. Give only one of them."
                )
            )

    @property
    def end(self) -> Moment:
        """Where the clip ends. Only a race and a still have another default."""
        return self.until or END

    def wording(self, n: int, axis: Axis = Axis.ROW) -> Words:
        """The language and the names of squares that these options ask for, for one search."""
        has_stack = "stack" in self.asked_panels
        usual = "one" if "domains" in self.asked_panels else "chess"
        if self.code or has_stack:
            usual = "zero"
        return Words(n, self.lang, self.notation or usual, has_stack, self.own_names, axis)

    @property
    def own_names(self) -> OwnNames:
        """What the listing calls its function and its variables."""
        return own_listing(self.code).names if isinstance(self.code, Path) else OUR_NAMES

    @property
    def axis(self) -> Axis | None:
        """The axis that the user asks for, outright or by a listing of their own, if any."""
        own = self.own_names.axis
        if self.by_column is None:
            return own
        asked = Axis.COLUMN if self.by_column else Axis.ROW
        if own is asked.across:
            raise InputError(
                Message(
                    "{file} fills one {own} a call, so it does not match a search by {asked}. "
                    "Leave out {option.by_column}, or swap its rows and columns.",
                    file=self.code,
                    own=own,
                    asked=asked,
                )
            )
        return asked

    @property
    def asked_panels(self) -> tuple[str, ...]:
        """The panels that may not be left out for want of room."""
        asked = self.panels or ()
        return (*asked, "code") if self.code else asked

    @property
    def inputs(self) -> list[Path]:
        """The files that the options name for reading."""
        named = [self.trace, *self.traces, self.script, self.font, self.logo]
        named += [self.code] if isinstance(self.code, Path) else []
        named += [path for path in (self.theme, self.voice) if path and path.suffix]
        return [path for path in named if path]

    @property
    def by_line(self) -> bool:
        """Whether each step is followed through the code, a line at a time."""
        if isinstance(self.code, Path):
            return not own_listing(self.code).is_still
        return bool({"code", "stack"}.intersection(self.asked_panels))


DECLARED: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if each.metadata
}


@cache
def taken_by(who: Literal["commands", "scenes", "formats"], *known_as: str) -> tuple[str, ...]:
    """The options that one command, kind of scene or format takes, in the order of the help."""
    options = DECLARED.items()
    return tuple(name for name, option in options if _includes(getattr(option, who), known_as))


def _includes(takers: str, known_as: Collection[str]) -> bool:
    listed = takers.split()
    is_listed = any(name in listed for name in known_as)
    return not is_listed if listed[:1] == ["all"] else is_listed


def parse_values(raw: Mapping[str, object], allowed: Collection[str] = DECLARED) -> dict[str, Any]:
    """Checks values as users give them. One that is None counts as not given."""
    parsed: dict[str, Any] = {}
    for keyword, value in raw.items():
        name = choose(keyword, sorted(allowed), "option")
        if name != keyword:
            raise InputError(f"Unknown option {keyword!r}. Did you mean '{name}'?")
        if value is not None:
            with option_context(name):
                parsed[name] = DECLARED[name].parse(value)
    # A switch left off asks for nothing, except that looping is on by default.
    return {name: value for name, value in parsed.items() if value is not False or name == "loop"}


def parse_options(raw: Mapping[str, object]) -> Options:
    return Options(**parse_values(raw))
