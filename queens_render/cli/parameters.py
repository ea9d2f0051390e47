"""Each option's one name and one definition. Values stay text until `options` checks them."""

from typing import Annotated, Any

import typer

Text = str | None


def _group(name: str) -> Any:
    def option(flags: str, metavar: str, help: str) -> Any:
        return typer.Option(
            *flags.split(), metavar=metavar, help=help, rich_help_panel=name, show_default=False
        )

    return option


_search, _clip, _pace, _look, _output = map(_group, ("Search", "Clip", "Pace", "Look", "Output"))
_MOMENTS = "start, end, step:K, attempt:K, backtrack:K or solution:K"

Queens = Annotated[Text, _search("-n --queens", "N", "Size of the board, 1 to 26. Default: 8.")]
Method = Annotated[
    Text, _search("--method", "NAME", "backtracking (default), forward-checking or fewest-first.")
]
Given = Annotated[Text, _search("--given", "SQUARES", "Queens that never move, such as a8,d5.")]
TraceFile = Annotated[Text, _search("--trace", "FILE", "Replay a saved trace; do not search.")]

Skip = Annotated[
    bool,
    _clip("--skip-column-conflicts", "", "Neither show nor count attempts in a taken column."),
]
Start = Annotated[Text, _clip("--from", "MOMENT", f"First step: {_MOMENTS}.")]
Until = Annotated[Text, _clip("--until", "MOMENT", "Last step, such as solution:1. Default: end.")]
At = Annotated[Text, _clip("--at", "MOMENT", f"{_MOMENTS}. Default: the first solution, if any.")]

Speed = Annotated[Text, _pace("--speed", "STEPS", "A steady pace, in steps a second.")]
Duration = Annotated[
    Text, _pace("--duration", "TIME", "Length: 45, 45s, 2m or 1:30. Default: at most 60 s.")
]
Hold = Annotated[
    Text,
    _pace("--hold", "SECONDS", "Extra pause on the opening, solutions and close. Default: 1.5."),
]
Fps = Annotated[Text, _pace("--fps", "N", "Frames a second of a video. Default: 30.")]

Size = Annotated[Text, _look("--size", "WxH", "Pixels, or 720p, 1080p or 4k.")]
Panels = Annotated[
    Text,
    _look("--panels", "LIST", "Any of counters, caption, tree, code, arrays, solutions; or none."),
]
Theme = Annotated[Text, _look("--theme", "NAME", "light (default), dark, print or a .toml file.")]
Notation = Annotated[
    Text, _look("--notation", "NAME", "chess (default), or row and column from zero or one.")
]
Lang = Annotated[Text, _look("--lang", "CODE", "en (default), cs or zh.")]
Title = Annotated[Text, _look("--title", "TEXT", "A heading over the picture.")]
Font = Annotated[Text, _look("--font", "FILE", "A .ttf or .otf font for all text but code.")]
ShowAttacks = Annotated[bool, _look("--show-attacks", "", "Dot the squares under attack.")]

MaxSize = Annotated[Text, _output("--max-size", "BYTES", "Budget for a GIF, such as 2MB.")]
MaxFrames = Annotated[Text, _output("--max-frames", "N", "Budget for a GIF, a deck or DIR/.")]
Unique = Annotated[bool, _output("--unique", "", "Only the first of each symmetry class.")]
Sheet = Annotated[Text, _output("--sheet", "FILE", "Also a contact sheet, such as all.pdf.")]
Chart = Annotated[Text, _output("--chart", "FILE", "Also a chart of the work, such as work.png.")]
Loop = Annotated[bool | None, _output("--loop/--no-loop", "", "Repeat a GIF. Default: loop.")]
DryRun = Annotated[bool, _output("--dry-run", "", "Report frames and length; draw nothing.")]
Open = Annotated[bool, _output("--open", "", "Open the result when it is written.")]
Quiet = Annotated[bool, _output("--quiet", "", "No progress bar and no summary.")]
SolveFormat = Annotated[str, _output("--format", "NAME", "chess (default), matrix or json.")]
StatsFormat = Annotated[str, _output("--format", "NAME", "table (default) or json.")]
