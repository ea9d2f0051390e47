"""The Python face of the commands. Drawing libraries load on first use."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, TypedDict, Unpack

from queens_render.errors import InputError
from queens_render.export.result import Result
from queens_render.options import parse_options
from queens_render.puzzle.trace import Trace

if TYPE_CHECKING:
    from PIL.Image import Image

Target = str | PathLike[str]


class _Keywords(TypedDict, total=False):
    skip_column_conflicts: bool
    start: str | None
    until: str | None
    size: str | tuple[int, int] | None
    panels: str | Sequence[str] | None
    theme: Target | None
    notation: str | None
    lang: str | None
    title: str | None
    font: Target | None
    show_attacks: bool


class _RenderKeywords(_Keywords, total=False):
    speed: float | None
    duration: float | str | None
    hold: float | None
    fps: int | None
    loop: bool | None
    dry_run: bool
    max_size: int | str | None
    max_frames: int | None


class _SnapshotKeywords(_Keywords, total=False):
    unique: bool
    sheet: Target | None


def render(trace: Trace, *targets: Target, **options: Unpack[_RenderKeywords]) -> Result:
    """Write a clip to each target, in the format that its suffix names.

    Keywords are the options of `queens-render render`; `--from` is `start=`.
    """
    from queens_render.export.render import render

    return render(_checked(trace), targets, parse_options(options, _RenderKeywords.__annotations__))


def still(
    trace: Trace,
    target: Target | None = None,
    *,
    at: str | None = None,
    **options: Unpack[_Keywords],
) -> Image:
    """The picture at a moment, by default the first solution; also saved if a target is given."""
    from queens_render.export.still import draw_still, save_still

    parsed = parse_options(options, _Keywords.__annotations__)
    if target is None:
        return draw_still(_checked(trace), at, parsed)[0]
    return save_still(_checked(trace), target, at, parsed)[0]


def snapshots(
    trace: Trace, folder: Target | None = None, **options: Unpack[_SnapshotKeywords]
) -> Result:
    """Write a PNG of each solution into a folder."""
    from queens_render.export.snapshots import snapshots

    parsed = parse_options(options, _SnapshotKeywords.__annotations__)
    return snapshots(_checked(trace), folder, parsed)


def _checked(trace: object) -> Trace:
    if not isinstance(trace, Trace):
        raise InputError(
            f"The first argument must be a Trace, not {type(trace).__name__}. "
            "Get one from search(n), load(path) or Trace.from_events(n, events)."
        )
    return trace
