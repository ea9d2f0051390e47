"""The commands. Those that draw load their libraries only when they run."""

from collections.abc import Collection
from typing import Annotated

import typer

from queens_render import __version__
from queens_render.cli.console import Console, as_flag
from queens_render.cli.parsing import app, argument, command, examples
from queens_render.cli.reports import SOLUTION_FORMATS, VERDICT_FORMATS, print_stats, runs_report
from queens_render.errors import InputError, choose, warn
from queens_render.files import check_not_an_input, file_path
from queens_render.options import Options, Typed
from queens_render.options.values import text_or_stdin
from queens_render.puzzle.events import END, START, UNSOLVED
from queens_render.puzzle.local_search import Settings
from queens_render.puzzle.trace import save
from queens_render.reporting import Result, Written
from queens_render.searches import Searches, named_runs
from queens_render.timeline.verdict import smaller_solved_size

__all__ = ["app"]

_FILMS = "Films and decks"
_PICTURES = "Pictures"
_NUMBERS = "Numbers and traces"

_FOR_THE_CHART = {"size", "theme", "lang", "title", "font", "transparent", "open"}
_LIST_BY_COLUMN = "A list is a row for each column."
_FOR_RUNS = {"queens", "method", "given", "by_column", "runs", "format", "notation", "quiet"}

# The tables of formats and figures load drawing libraries, so the help repeats their names.
_PICTURE_SUFFIXES = ".png .jpg .jpeg .webp .pdf"


def _format_name(options: Options, formats: Collection[str]) -> str:
    """The way of printing that was asked for, or else the first."""
    usual = next(iter(formats))
    return usual if options.format is None else choose(options.format, formats, "--format")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"queens-render {__version__}")
        raise typer.Exit


@app.callback(epilog=examples(["lecture", "render", "race", "snapshots"]))
def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", metavar="", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    """Lecture videos, slide GIFs and pictures of the N-Queens backtracking search.

    Green is a safe queen, red a failed attempt, blue a solution.
    """


@command(
    _FILMS,
    [
        "lecture",
        "lecture talk.mp4 talk.pptx --voice default",
        "lecture --write-script mine.toml",
        "lecture --script mine.toml --dry-run",
    ],
    {
        "queens": "Size of the board; the built-in lesson takes 4 to 12. Default: 8.",
        "code": "The lesson's listing: python (default), java, pseudo, or a file of your own.",
        "notation": "chess, or row and column from zero or one. The lesson counts from one.",
    },
    out=argument(
        ".mp4 .webm .pdf .pptx .srt .vtt .png .txt .html. Default: output/lecture-N.mp4.",
        list[str] | None,
    ),
)
def lecture(console: Console, typed: Typed, out: list[str] | None) -> None:
    """Write a whole lesson on backtracking, as a film with chapters or as slides."""
    from queens_render.lesson.lecture import lecture

    console.finish(lecture(out or (), typed))


@command(
    _FILMS,
    [
        "render",
        "render clip.mp4 --until solution:1 --duration 45",
        "render steps.pdf steps.pptx -n 4 --until solution:1",
        "render play.html",
        "render recap.gif --max-size 2MB",
        "render talk.mp4 talk.vtt -n 4 --panels counters,caption,code,arrays",
    ],
    out=argument(
        "By suffix: .gif .mp4 .webm .pdf .pptx .html .srt .vtt .csv; or DIR/ for numbered PNGs. "
        "Default: output/queens-N.gif.",
        list[str] | None,
    ),
)
def render(console: Console, typed: Typed, out: list[str] | None) -> None:
    """Write the search as a GIF, a video, a deck, a web page, subtitles or a table."""
    trace = Searches().named_trace(Options(**typed))
    from queens_render.jobs import render

    console.finish(render(trace, out or (), typed))


@command(
    _FILMS,
    ["race", "race race.mp4 --until end --panels counters,caption,tree", "race --trace ada.jsonl"],
    {
        "until": "The finish, such as end. Default: solution:1.",
        "panels": "Any of counters, caption, tree and, for a local search, conflicts; or none.",
        "speed": "A steady pace in ticks a second, in place of the story.",
    },
    out=argument("As for render, but no .csv. Default: output/race-N.gif.", list[str] | None),
)
def race(console: Console, typed: Typed, out: list[str] | None) -> None:
    """Race two to four searches side by side, by default to the first solution."""
    from queens_render.jobs import race

    console.finish(race(None, out or (), typed))


@command(
    _PICTURES,
    ["snapshots", "snapshots twelve --unique --sheet twelve.pdf"],
    folder=argument("Default: output/solutions-N/."),
)
def snapshots(console: Console, typed: Typed, folder: str | None) -> None:
    """Write a PNG of each solution."""
    trace = Searches().named_trace(Options(**typed))
    from queens_render.jobs import snapshots

    console.finish(snapshots(trace, folder, typed))


@command(
    _PICTURES,
    ["still --at solution:1", "still clash.png -n 4 --at attempt:3"],
    out=argument(f"{_PICTURE_SUFFIXES}. Default: output/still-N.png."),
)
def still(console: Console, typed: Typed, out: str | None) -> None:
    """Write one moment of the search as a picture."""
    trace = Searches().named_trace(Options(**typed))
    from queens_render.jobs import still

    target = f"output/still-{trace.n}.png" if out is None else out
    console.finish(still(trace, target, typed).result)


@command(
    _PICTURES,
    ['position "a8 c7 e6 b5 d4"', "position 15863724 question.png --panels none"],
    {
        "panels": "Any of caption (default), domains and arrays; or none for the bare position.",
        "by_column": f"{_LIST_BY_COLUMN} Columns are judged.",
    },
    text=argument("Chess names, columns, pairs, rows of Q and dots, or FEN; - reads a pipe.", str),
    out=argument(f"{_PICTURE_SUFFIXES}. Default: output/position-N.png."),
)
def position(console: Console, typed: Typed, text: str, out: str | None) -> None:
    """Draw any position, and say whether it is solved, attacked, open or doomed.

    --format is text (default) or json.
    """
    options = Options(**typed)
    describe = VERDICT_FORMATS[_format_name(options, VERDICT_FORMATS)]
    from queens_render.jobs import position
    from queens_render.scene_kinds import read_shown_position

    shown = read_shown_position(text_or_stdin(text), options, Searches())
    verdict = shown.verdict
    picture = position(shown, f"output/position-{verdict.n}.png" if out is None else out, typed)
    console.print(describe(verdict, options.wording(verdict.n), picture.description(), shown.moves))
    if not options.queens and (size := smaller_solved_size(verdict)):
        console.complain(
            f"Note: these queens solve the {size}×{size} board. For that, add -n {size}."
        )
    console.finish(picture.result, aside=True)


@command(
    _PICTURES,
    ["figure tree -n 4", "figure symmetry turn.gif --at solution:14", "figure poster all.pdf"],
    {
        "at": "What symmetry or diagonals shows. Default: the first solution; a diagonal attack.",
        "notation": "chess, or row and column from zero or one. Default: zero for diagonals.",
    },
    kind=argument("diagonals, tree, symmetry or poster.", str),
    out=argument(f"{_PICTURE_SUFFIXES}; for symmetry also a film. Default: output/KIND-N.png."),
)
def figure(console: Console, typed: Typed, kind: str, out: str | None) -> None:
    """Draw a figure for a page or a slide, such as the tree of boards."""
    from queens_render.jobs import figure
    from queens_render.scene_kinds import FIGURES

    kind = choose(kind, FIGURES, "figure")
    trace = Searches().named_trace(Options(**typed))
    target = f"output/{kind}-{trace.n}.png" if out is None else out
    console.finish(figure(trace, kind, target, typed).result)


@command(
    _NUMBERS,
    ["solve -n 6 --format matrix", "solve -n 16 --until solution:1"],
)
def solve(console: Console, typed: Typed) -> None:
    """Print the solutions as they are found.

    --format is chess (default), matrix or json.
    """
    options = Options(**typed)
    timeline = Searches().named_timeline(options)
    format = _format_name(options, SOLUTION_FORMATS)
    describe, honoured = SOLUTION_FORMATS[format]
    for name in sorted(typed.keys() & {"lang", "notation"} - honoured):
        warn(f"--{name} has no effect on --format {format}.")
    timeline.check_reach(options.end)
    words = options.wording(timeline.n, timeline.axis)
    position = None
    solutions = timeline.unique_solutions if options.unique else timeline.solutions
    for position in solutions(options.start, options.end):
        console.print(describe(position, words))
    if position is None and not options.quiet:
        if (options.start, options.end) != (START, END):
            console.complain("No solution in this clip.")
        elif timeline.find(END).is_local:
            warn(UNSOLVED)
        else:
            console.complain("No solution.")


@command(
    _NUMBERS,
    [
        "stats",
        "stats -n 10 --format json",
        "stats --chart pruning.png",
        "stats --method hill-climbing --runs 1000",
    ],
)
def stats(console: Console, typed: Typed) -> None:
    """Print the counts of a search.

    --format is table (default) or json.
    """
    options = Options(**typed)
    format = _format_name(options, ("table", "json"))
    if options.runs:
        if idle := sorted(typed.keys() - _FOR_RUNS - set(Settings._fields)):
            raise InputError(
                f"--runs sums up whole runs of our own, so {as_flag(idle[0], '')} means nothing "
                "for it. Leave out one of them."
            )
        console.print(runs_report(named_runs(options, options.runs), format))
        return
    searches = Searches()
    timeline = searches.named_timeline(options)
    drawn = None
    if options.chart:
        from queens_render.jobs import chart

        drawn = chart(searches, options.chart, typed).result
    elif unused := sorted(typed.keys() & _FOR_THE_CHART):
        raise InputError(
            f"{as_flag(unused[0], '')} only affects the chart. Add --chart FILE, or leave it out."
        )
    print_stats(console, timeline, options, format)
    if drawn:
        console.finish(drawn, aside=True)


@command(
    _PICTURES,
    ["exercises", "exercises quiz.pdf quiz.xml --versions 30 --questions complete,trace,arrays"],
    {
        "queens": "Size of the board, 4 to 12. Default: 8.",
        "by_column": "A queen in each column, from the left.",
        "notation": "chess (default), or row and column from zero or one.",
        "title": "The name of the quiz.",
    },
    out=argument(
        ".pdf, .xml (Moodle), .zip (QTI) or .json. Default: output/exercises-N.pdf.",
        list[str] | None,
    ),
)
def exercises(console: Console, typed: Typed, out: list[str] | None) -> None:
    """Write questions with their keys, for paper, Moodle or Canvas."""
    from queens_render.quiz import exercises

    console.finish(exercises(out or (), Options(**typed)))


@command(
    _NUMBERS,
    ["mark class -n 8", "mark class -n 8 --want one --report marks.csv --pictures wrong"],
    {"queens": "Size of the board that the class was set.", "by_column": _LIST_BY_COLUMN},
    files=argument("Outputs or traces, or folders or zips of them.", list[str] | None),
)
def mark(console: Console, typed: Typed, files: list[str] | None) -> None:
    """Mark a class from what its programs print.

    --format is table (default) or json.
    """
    from queens_render.grading import mark
    from queens_render.grading.report import MARK_FORMATS

    options = Options(**typed)
    format = _format_name(options, MARK_FORMATS)
    rows, summary, result = mark(files or (), options)
    console.print(MARK_FORMATS[format](rows))
    if not options.quiet:
        (console.complain if format == "json" else console.print)(summary)
    if result.files:
        console.finish(result, aside=True)


@command(
    _NUMBERS,
    ["trace", "trace run.jsonl.gz -n 10 --method fewest-first"],
    out=argument(".jsonl or .jsonl.gz. Default: output/trace-N.jsonl."),
)
def trace(console: Console, typed: Typed, out: str | None) -> None:
    """Save every event of a search, for --trace to replay."""
    options = Options(**typed)
    trace = Searches().named_trace(options)
    path = file_path(f"output/trace-{trace.n}.jsonl" if out is None else out)
    if options.end != END:  # a whole trace may be written over itself, since nothing is lost
        check_not_an_input(path, options.inputs)
    events = save(trace, path, options.end)
    written = Written(path, frames=events, bytes=path.stat().st_size, _unit="event")
    console.finish(Result((written,)))
