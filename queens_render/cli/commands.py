"""The commands. Their parameters reach `parse_options` by name, through the context."""

from typing import Annotated

import typer

from queens_render import __version__
from queens_render.cli import parameters as p
from queens_render.cli.console import session
from queens_render.cli.reports import SOLUTION_FORMATS, STATS_FORMATS
from queens_render.cli.request import read_request
from queens_render.errors import InputError, choose, warn
from queens_render.export.result import Result, Written
from queens_render.options import Look, names_in
from queens_render.puzzle.stats import count
from queens_render.puzzle.trace import save
from queens_render.staging import file_path
from queens_render.timeline.clip import solutions_in

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _examples(*lines: str) -> str:
    return "\n\n".join(["[bold]Examples[/bold]", *(f"queens-render {line}" for line in lines)])


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"queens-render {__version__}")
        raise typer.Exit


@app.callback(
    epilog=_examples("render", "render lecture.mp4 --until solution:1 --duration 45", "snapshots")
)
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


@app.command(
    epilog=_examples(
        "render",
        "render lecture.mp4 --until solution:1 --duration 45",
        "render steps.pdf steps.pptx -n 4 --until solution:1",
        "render recap.gif --max-size 2MB",
        "render talk.mp4 talk.vtt -n 4 --panels counters,caption,code,arrays",
    )
)
def render(
    context: typer.Context,
    out: Annotated[
        list[str] | None,
        typer.Argument(
            help="By suffix: .gif .mp4 .webm .pdf .pptx .srt .vtt .csv; or DIR/ for numbered PNGs. "
            "Default: output/queens-N.gif.",
            show_default=False,
        ),
    ] = None,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    skip_column_conflicts: p.Skip = False,
    start: p.Start = None,
    until: p.Until = None,
    speed: p.Speed = None,
    duration: p.Duration = None,
    hold: p.Hold = None,
    fps: p.Fps = None,
    size: p.Size = None,
    panels: p.Panels = None,
    theme: p.Theme = None,
    notation: p.Notation = None,
    lang: p.Lang = None,
    title: p.Title = None,
    font: p.Font = None,
    show_attacks: p.ShowAttacks = False,
    max_size: p.MaxSize = None,
    max_frames: p.MaxFrames = None,
    loop: p.Loop = None,
    dry_run: p.DryRun = False,
    launch: p.Open = False,
    quiet: p.Quiet = False,
) -> None:
    """Write the search as a GIF, a video, a deck, subtitles or a table."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        from queens_render.export.render import render

        console.finish(render(trace, out or (), options, console.track), launch)


@app.command(epilog=_examples("snapshots", "snapshots twelve --unique --sheet twelve.pdf"))
def snapshots(
    context: typer.Context,
    folder: Annotated[
        str | None, typer.Argument(help="Default: output/solutions-N/.", show_default=False)
    ] = None,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    skip_column_conflicts: p.Skip = False,
    start: p.Start = None,
    until: p.Until = None,
    size: p.Size = None,
    panels: p.Panels = None,
    theme: p.Theme = None,
    notation: p.Notation = None,
    lang: p.Lang = None,
    title: p.Title = None,
    font: p.Font = None,
    show_attacks: p.ShowAttacks = False,
    unique: p.Unique = False,
    sheet: p.Sheet = None,
    launch: p.Open = False,
    quiet: p.Quiet = False,
) -> None:
    """Write a PNG of each solution."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        from queens_render.export.snapshots import snapshots

        console.finish(snapshots(trace, folder, options, console.track), launch)


@app.command(epilog=_examples("still --at solution:1", "still clash.png -n 4 --at attempt:3"))
def still(
    context: typer.Context,
    out: Annotated[
        str | None,
        typer.Argument(
            help=".png .jpg .webp .pdf. Default: output/still-N.png.", show_default=False
        ),
    ] = None,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    at: p.At = None,
    skip_column_conflicts: p.Skip = False,
    start: p.Start = None,
    until: p.Until = None,
    size: p.Size = None,
    panels: p.Panels = None,
    theme: p.Theme = None,
    notation: p.Notation = None,
    lang: p.Lang = None,
    title: p.Title = None,
    font: p.Font = None,
    show_attacks: p.ShowAttacks = False,
    launch: p.Open = False,
    quiet: p.Quiet = False,
) -> None:
    """Write one moment of the search as a picture."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        from queens_render.export.still import save_still

        target = f"output/still-{trace.n}.png" if out is None else out
        console.finish(save_still(trace, target, at, options)[1], launch)


@app.command(epilog=_examples("solve -n 6 --format matrix", "solve -n 16 --until solution:1"))
def solve(
    context: typer.Context,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    skip_column_conflicts: p.Skip = False,
    start: p.Start = None,
    until: p.Until = None,
    notation: p.Notation = None,
    lang: p.Lang = None,
    unique: p.Unique = False,
    format: p.SolveFormat = "chess",
    quiet: p.Quiet = False,
) -> None:
    """Print the solutions as they are found."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        describe, honoured = SOLUTION_FORMATS[choose(format, SOLUTION_FORMATS, "--format")]
        for name in sorted(options.named & {"lang", "notation"} - honoured):
            warn(f"--{name} has no effect on --format {format}.")
        words, position = options.look.words(trace.n), None
        for position in solutions_in(trace, options.span, unique):
            console.print(describe(position, words))
        if position is None and not quiet:
            clipped = options.named & {"start", "until"}
            console.complain("No solution in this clip." if clipped else "No solution.")


@app.command(epilog=_examples("stats", "stats -n 10 --format json", "stats --chart pruning.png"))
def stats(
    context: typer.Context,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    skip_column_conflicts: p.Skip = False,
    until: p.Until = None,
    size: p.Size = None,
    theme: p.Theme = None,
    lang: p.Lang = None,
    title: p.Title = None,
    font: p.Font = None,
    format: p.StatsFormat = "table",
    chart: p.Chart = None,
    launch: p.Open = False,
    quiet: p.Quiet = False,
) -> None:
    """Print the counts of a search."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        describe = STATS_FORMATS[choose(format, STATS_FORMATS, "--format")]
        drawn = None
        if options.output.chart:
            from queens_render.export.chart import write_chart

            drawn = write_chart(trace, options.output.chart, options, console.track)
        elif idle := sorted(options.named & names_in(Look)) + ["open"] * launch:
            raise InputError(
                f"--{idle[0]} only affects the chart. Add --chart FILE, or leave it out."
            )
        console.print(describe(count(trace, options.span.until, skip_column_conflicts)))
        if drawn:
            console.finish(drawn, launch, aside=True)


@app.command(epilog=_examples("trace", "trace run.jsonl.gz -n 10 --method fewest-first"))
def trace(
    context: typer.Context,
    out: Annotated[
        str | None,
        typer.Argument(
            help=".jsonl or .jsonl.gz. Default: output/trace-N.jsonl.", show_default=False
        ),
    ] = None,
    queens: p.Queens = None,
    method: p.Method = None,
    given: p.Given = None,
    trace_file: p.TraceFile = None,
    until: p.Until = None,
    quiet: p.Quiet = False,
) -> None:
    """Save every event of a search, for --trace to replay."""
    with session(quiet) as console:
        trace, options = read_request(context, console)
        path = file_path(f"output/trace-{trace.n}.jsonl" if out is None else out)
        events = save(trace, path, options.span.until)
        written = Written(path, frames=events, bytes=path.stat().st_size, _unit="event")
        console.finish(Result((written,)), launch=False)
