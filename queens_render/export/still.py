"""`still`: one moment as one picture."""

from PIL import Image

from queens_render import values
from queens_render.export.jobs import load_writer
from queens_render.export.result import Result, Written
from queens_render.export.scenery import SLIDE, build_scenery, check_look
from queens_render.export.targets import format_of
from queens_render.narration import caption
from queens_render.options import Options, Span
from queens_render.puzzle.moments import Moment
from queens_render.puzzle.trace import Trace
from queens_render.staging import check_target, staged_file
from queens_render.timeline.clip import survey
from queens_render.timeline.shots import Beat, shots

FORMATS = {
    ".png": "picture.write_png",
    ".jpg": "picture.write_jpeg",
    ".jpeg": "picture.write_jpeg",
    ".webp": "picture.write_webp",
}


def draw_still(trace: Trace, at: Moment, options: Options) -> tuple[Image.Image, str]:
    """The picture and its caption."""
    check_look(options.look)
    clip = survey(trace, Span(options.span.skip_column_conflicts, until=at))
    (shot,) = shots(clip, [Beat(clip.last)])
    scenery = build_scenery(clip, options.look, SLIDE, "steps")
    return scenery.compositor().picture(shot), caption(shot, scenery.stage.style.words)


def save_still(
    trace: Trace, target: object, at: Moment, options: Options
) -> tuple[Image.Image, Result]:
    path = values.path(target)
    writer = format_of(path, FORMATS)
    check_target(path)
    image, description = draw_still(trace, at, options)
    with staged_file(path) as draft:
        load_writer(writer)(draft, image, "", description)
        written = Written(path, image.size, bytes=draft.stat().st_size)
    return image, Result((written,))
