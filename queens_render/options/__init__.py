"""Every option, declared once for the command line, Python and scripts."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from queens_render.errors import InputError, Message, choose, option_context
from queens_render.files import file_path
from queens_render.options import values
from queens_render.puzzle.board import board_size
from queens_render.puzzle.events import END, MOMENTS, START, Moment, check_order, parse_moment
from queens_render.puzzle.local_search import RANGES
from queens_render.puzzle.methods import method_name
from queens_render.words import LANGUAGES, NOTATIONS, Words
from queens_render.words.listings import FILE_NAMES
from queens_render.words.own_code import own_listing

# Who takes which option.
#
# The sets here are the one vocabulary. A command's row is below; a scene's row is in
# scenes/__init__.py, and a format's in writers/formats.py.


Names = frozenset[str]


def names(listed: str) -> Names:
    return frozenset(listed.split())


LOCAL_SEARCH = names("first_board seed sideways restarts max_steps")
SEARCH = names("queens method given trace") | LOCAL_SEARCH
CLIP = names("skip_column_conflicts start until")
PACE = names("speed duration hold fps")
WORDING = names("theme notation lang title font")
STYLE = WORDING | names("size panels code show_attacks")
BUDGETS = names("max_size max_frames")
CHART_STYLE = names("size theme lang title font transparent")

_FILM = PACE | STYLE | BUDGETS | names("loop dry_run transparent")
_FROM_A_TRACE = SEARCH | names("open")  # Python passes a Trace in their place


class Takes(NamedTuple):
    keywords: Names  # of the command, and of the Python function of the same name
    command_only: Names = frozenset()


COMMANDS = {
    "lecture": Takes(
        STYLE
        | names("queens fps script write_script voice words logo")
        | names("scene chapter split draft dry_run spoken"),
        names("open"),
    ),
    "render": Takes(_FILM | CLIP | names("show_mistakes"), _FROM_A_TRACE),
    "race": Takes(
        _FILM - names("code") | names("until"),
        LOCAL_SEARCH | names("queens given methods traces open"),
    ),
    "snapshots": Takes(CLIP | STYLE | names("unique sheet transparent"), _FROM_A_TRACE),
    "still": Takes(CLIP | STYLE | names("at show_mistakes transparent"), _FROM_A_TRACE),
    "position": Takes(
        STYLE - names("code") | names("queens pick by_column show_conflicts transparent"),
        names("format open"),
    ),
    "figure": Takes(
        CLIP | WORDING | names("size at unique transparent duration fps loop"), _FROM_A_TRACE
    ),
    "solve": Takes(SEARCH | CLIP | names("notation lang unique format")),
    "stats": Takes(
        SEARCH | CLIP - names("start") | CHART_STYLE | names("format chart open notation runs")
    ),
    "mark": Takes(names("queens want by_column notation report pictures"), names("format")),
    "trace": Takes(SEARCH | names("until notation")),
}


MAX_FRAMES = 200_000
MAX_RUNS = 100_000
PANELS = ("counters", "caption", "tree", "code", "stack", "arrays", "solutions", "conflicts")


class Declared(NamedTuple):
    """How an option is typed, explained and checked."""

    group: str  # its heading in the help
    usage: str  # the flags, and what they take in capitals: "-n --queens N"
    help: str
    parse: Callable[[object], object]

    @property
    def flags(self) -> list[str]:
        return [word for word in self.usage.split() if word.startswith("-")]

    @property
    def metavar(self) -> str:
        """What the option takes, as the help shows it. A switch takes nothing."""
        return "".join(self.usage.split()[len(self.flags) :])


def _option(
    group: str,
    usage: str,
    help: str,
    parse: Callable[[object], object] = values.switch,
    default: object = None,
) -> Any:
    return field(default=default, metadata={"declared": Declared(group, usage, help, parse)})


def _methods(value: object) -> tuple[str, ...]:
    return tuple(map(method_name, values.method_names(value)))


def _code(value: object) -> str | Path:
    """The name of one of our listings, or the path of the user's own."""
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


def _setting(name: str) -> Callable[[object], int]:
    low, high = RANGES[name]
    return partial(values.whole, low=low, high=high)


_search = partial(_option, "Search")
_local = partial(_option, "Local search")
_reading = partial(_option, "Boards")
_lesson = partial(_option, "Lesson")
_clip = partial(_option, "Clip")
_pace = partial(_option, "Pace")
_style = partial(_option, "Look")
_output = partial(_option, "Output")


@dataclass(frozen=True)
class Options:
    """Checked values. None stands for the default of the command, or of the output's format."""

    queens: int | None = _search(
        "-n --queens N", "Size of the board, 1 to 26. Default: 8.", board_size
    )
    method: str = _search(
        "--method NAME",
        "backtracking (default), forward-checking, fewest-first, hill-climbing or min-conflicts.",
        method_name,
        "backtracking",
    )
    given: str | list[object] = (
        _search(  # its squares depend on the board, so it is read with the search
            "--given SQUARES",
            "Queens that never move: a8,d5, or any form that position reads.",
            values.pasted,
            "",
        )
    )
    trace: Path | None = _search(
        "--trace FILE", "Replay a trace; - reads it from a pipe.", file_path
    )

    first_board: str | list[object] | None = _local(
        "--start POSITION", "The first board, in any form that position reads.", values.pasted
    )
    seed: int | None = _local(
        "--seed N", "Fixes every random choice. Default: 0.", _setting("seed")
    )
    sideways: int | None = _local(
        "--sideways N", "Level moves in a row for hill-climbing. Default: 0.", _setting("sideways")
    )
    restarts: int | None = _local(
        "--restarts N", "Fresh starts for hill-climbing. Default: 0.", _setting("restarts")
    )
    max_steps: int | None = _local(
        "--max-steps N", "Steps before min-conflicts stops. Default: 1000.", _setting("max_steps")
    )
    runs: int | None = _local(
        "--runs N",
        "Sum up this many runs, each with the next seed.",
        partial(values.whole, low=1, high=MAX_RUNS),
    )

    methods: tuple[str, ...] | None = _search(
        "--methods LIST", "Ours that race, or none. Default: the three that backtrack.", _methods
    )
    traces: tuple[Path, ...] = _search(
        "--trace FILE...", "Another solver's trace, to race; repeat it for more.", _paths, ()
    )
    show_mistakes: bool = _search(
        "--show-mistakes", "Draw an illegal trace up to its first mistake.", default=False
    )

    pick: int | None = _reading(
        "--pick K", "Which of several boards, from 1.", partial(values.whole, low=1, high=1_000_000)
    )
    by_column: bool = _reading("--by-column", "A list is a row for each column.", default=False)
    want: str = _reading(
        "--want WHAT",
        "What passes: all solutions (default), one, or unique for one of each family.",
        partial(choose, names=("all", "one", "unique"), what="wish"),
        "all",
    )

    script: Path | None = _lesson(
        "--script FILE", "Render this, not the built-in lesson.", file_path
    )
    write_script: Path | None = _lesson(
        "--write-script FILE", "Write the built-in lesson as a script to edit.", file_path
    )
    voice: Path | None = _lesson(
        "--voice NAME", "Speak: default, a Piper voice, or an .onnx file.", file_path
    )

    logo: Path | None = _lesson("--logo FILE", "A picture for a corner of every scene.", file_path)
    scene: range | None = _lesson(
        "--scene N", "Only this scene, or these: 4 or 4-6. --dry-run numbers them.", values.numbers
    )
    chapter: str | None = _lesson(
        "--chapter NAME", "Only this chapter, by name or number.", values.title
    )
    split: bool = _lesson("--split", "Write each output once a chapter.", default=False)
    draft: bool = _lesson("--draft", "A quick video to check, without easing.", default=False)
    words: str = _lesson(
        "--words WHERE",
        "auto (default) prints only words that have no sound; screen prints them all.",
        partial(choose, names=("auto", "screen"), what="place for the words"),
        "auto",
    )

    at: Moment | None = _clip(
        "--at MOMENT", f"{MOMENTS}. Default: the first solution, if any.", parse_moment
    )
    skip_column_conflicts: bool = _clip(
        "--skip-column-conflicts",
        "Neither show nor count attempts in a taken column.",
        default=False,
    )
    start: Moment = _clip("--from MOMENT", f"First step: {MOMENTS}.", parse_moment, START)
    until: Moment = _clip(
        "--until MOMENT", "Last step, such as solution:1. Default: end.", parse_moment, END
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
        Fraction(30),
    )

    size: tuple[int, int] | None = _style(
        "--size WxH", "Pixels, or 720p, 1080p or 4k.", values.pixel_size
    )
    panels: tuple[str, ...] | None = _style(
        "--panels LIST",
        f"Any of {', '.join(PANELS)}; or none.",
        _panel_names,
    )
    code: str | Path | None = _style(
        "--code NAME",
        "Show the code, as pseudo (default), python or java; or a file of your own.",
        _code,
    )
    theme: Path = _style(
        "--theme NAME", "light (default), dark, print or a .toml file.", file_path, Path("light")
    )
    notation: str | None = _style(
        "--notation NAME",
        "chess, or row and column from zero or one. Default: zero with --code or a stack.",
        partial(choose, names=NOTATIONS, what="notation"),
    )
    lang: str = _style(
        "--lang CODE",
        "en (default), cs or zh.",
        partial(choose, names=LANGUAGES, what="language"),
        "en",
    )
    title: str = _style("--title TEXT", "A heading over the picture.", values.title, "")
    font: Path | None = _style(
        "--font FILE", "A .ttf or .otf font for all text but code.", file_path
    )
    show_attacks: bool = _style("--show-attacks", "Dot the squares under attack.", default=False)
    show_conflicts: bool = _style(
        "--show-conflicts", "Number each square with the pairs left by a move there.", default=False
    )

    max_size: int | None = _output(
        "--max-size BYTES", "Budget for a GIF, such as 2MB.", values.byte_size
    )
    max_frames: int | None = _output(
        "--max-frames N",
        "Budget for a GIF, a deck or DIR/.",
        partial(values.whole, low=2, high=MAX_FRAMES),
    )
    transparent: bool = _output(
        "--transparent", "No background, in a PNG or a WebP.", default=False
    )
    loop: bool = _output("--loop/--no-loop", "Repeat a GIF. Default: loop.", default=True)
    dry_run: bool = _output("--dry-run", "Report frames and length; draw nothing.", default=False)
    spoken: bool = _output(
        "--spoken", "With --dry-run, print each sentence as the voice gets it.", default=False
    )
    unique: bool = _output("--unique", "Only the first of each symmetry class.", default=False)
    sheet: Path | None = _output(
        "--sheet FILE", "Also a contact sheet, such as all.pdf.", file_path
    )
    chart: Path | None = _output(
        "--chart FILE", "Also a chart of the work, such as work.png.", file_path
    )
    report: Path | None = _output("--report FILE", "Also the table as a .csv file.", file_path)
    pictures: Path | None = _output(
        "--pictures DIR", "Draw each student's first wrong or missed board.", file_path
    )
    format: str | None = _output("--format NAME", "How to print; see above.", str)
    open: bool = _output("--open", "Open the result when it is written.", default=False)
    quiet: bool = _output("--quiet", "No progress bar and no summary.", default=False)

    named: frozenset[str] = frozenset()  # those that the user set
    inherited: frozenset[str] = frozenset()  # those of them that are a script's defaults
    prints_words: bool = False  # a lecture's words need a caption, whatever the panels

    def __post_init__(self) -> None:
        check_order(self.start, self.until)
        if self.speed and self.duration:
            raise InputError(
                Message(
                    "{option.speed} and {option.duration} both set the pace. Give only one of them."
                )
            )

    def wording(self, n: int) -> Words:
        has_stack = "stack" in self.asked_panels
        usual = "zero" if self.code or has_stack else "chess"
        words = Words(n, self.lang, self.notation or usual, speaks_of_calls=has_stack)
        if isinstance(self.code, Path):
            return replace(words, own=own_listing(self.code).names)
        return words

    @property
    def asked_panels(self) -> tuple[str, ...]:
        """The panels that may not be left out for want of room."""
        asked = self.panels or ()
        if self.prints_words and self.panels is not None:
            asked = (*asked, "caption")
        return (*asked, "code") if self.code else asked

    @property
    def inputs(self) -> list[Path]:
        """The files that the options name for reading."""
        named = [self.trace, *self.traces, self.script, self.font, self.logo]
        named += [self.code] if isinstance(self.code, Path) else []
        named += [path for path in (self.theme, self.voice) if path and path.suffix]
        return [path for path in named if path]

    @property
    def walks(self) -> bool:
        """Whether a step is followed line by line."""
        if isinstance(self.code, Path):
            return not own_listing(self.code).is_still
        return bool({"code", "stack"}.intersection(self.asked_panels))


DECLARED: dict[str, Declared] = {
    each.name: each.metadata["declared"] for each in fields(Options) if each.metadata
}


def parse_value(name: str, value: object) -> Any:
    with option_context(name):
        return DECLARED[name].parse(value)


def parse_options(raw: Mapping[str, object], allowed: Collection[str] = DECLARED) -> Options:
    """Checks keywords. One whose value is None counts as not given."""
    parsed: dict[str, Any] = {}
    for keyword, value in raw.items():
        if (name := choose(keyword, sorted(allowed), "option")) != keyword:
            raise InputError(f"Unknown option {keyword!r}. Did you mean '{name}'?")
        if value is not None:
            parsed[name] = parse_value(name, value)
    # A switch left off asks for nothing, except that looping is on by default.
    named = (name for name, value in parsed.items() if value is not False or name == "loop")
    return Options(**parsed, named=frozenset(named))
