"""`still`: one moment as one picture."""

from dataclasses import replace

from PIL import Image

from queens_render.errors import InputError
from queens_render.export.pictures import PictureFile
from queens_render.export.result import Result
from queens_render.export.scenery import SLIDE, build_scenery, check_look, looks_ahead
from queens_render.narration import caption
from queens_render.options import Options, Span
from queens_render.puzzle.moments import Moment, parse_moment
from queens_render.puzzle.trace import Trace
from queens_render.staging import file_path
from queens_render.timeline.clip import survey, walk_solutions
from queens_render.timeline.shots import Beat, shots

_SMALL_SEARCH = 5


def draw_still(trace: Trace, at: object, options: Options) -> tuple[Image.Image, str]:
    """The picture and its caption."""
    check_look(options.look)
    span, at = options.span, _moment(trace, at, options.span)
    up_to = survey(trace, Span(span.skip_column_conflicts, until=at))
    (shot,) = shots(up_to, [Beat(up_to.last)])
    # A tree is laid out for a clip. Stills of one small search share the whole search's layout.
    whole = looks_ahead(options.look) and trace.n <= _SMALL_SEARCH
    if whole or options.named & {"start", "until"}:
        clip = survey(trace, span if whole or "until" in options.named else replace(span, until=at))
        if not clip.first <= up_to.last <= clip.last:
            raise InputError(f"--at {at} lies outside --from and --until. Change one of them.")
    else:
        clip = up_to
    scenery = build_scenery(clip, options.look, SLIDE, "steps")
    return scenery.compositor().picture(shot), caption(shot, scenery.stage.style.words)


def _moment(trace: Trace, at: object, span: Span) -> Moment:
    if at is not None:
        return parse_moment(at)
    first = next(walk_solutions(trace, span), None)
    return Moment("solution", first.solutions) if first else span.until


def save_still(
    trace: Trace, target: object, at: object, options: Options
) -> tuple[Image.Image, Result]:
    file = PictureFile(file_path(target))
    image, description = draw_still(trace, at, options)
    return image, file.save(image, options.look.title, description)
