"""`still`: one moment as one picture."""

from dataclasses import replace
from pathlib import Path

from PIL import Image

from queens_render.errors import InputError
from queens_render.export.jobs import load_writer
from queens_render.export.result import Result, Written
from queens_render.export.scenery import SLIDE, build_scenery, check_look, looks_ahead
from queens_render.export.targets import format_of
from queens_render.narration import caption
from queens_render.options import Options, Span
from queens_render.puzzle.moments import END, Moment, parse_moment
from queens_render.puzzle.trace import Trace
from queens_render.staging import check_target, file_path, staged_file
from queens_render.timeline.clip import survey
from queens_render.timeline.shots import Beat, shots

_SMALL_SEARCH = 5
FORMATS = {
    ".png": "picture.write_png",
    ".jpg": "picture.write_jpeg",
    ".jpeg": "picture.write_jpeg",
    ".webp": "picture.write_webp",
    ".pdf": "pdf.write_picture",
}


class PictureFile:
    """A place for one picture, checked before the picture is made."""

    def __init__(self, path: Path) -> None:
        self._path, self._writer = path, format_of(path, FORMATS)
        check_target(path)

    def save(self, image: Image.Image, title: str, description: str) -> Result:
        with staged_file(self._path) as draft:
            load_writer(self._writer)(draft, image, title, description)
            return Result((Written(self._path, image.size, bytes=draft.stat().st_size),))


def draw_still(trace: Trace, at: object, options: Options) -> tuple[Image.Image, str]:
    """The picture and its caption."""
    check_look(options.look)
    span, at = options.span, _moment(trace, at)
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


def _moment(trace: Trace, at: object) -> Moment:
    if at is not None:
        return parse_moment(at)
    return Moment("solution", 1) if next(trace.solutions(), None) else END


def save_still(
    trace: Trace, target: object, at: object, options: Options
) -> tuple[Image.Image, Result]:
    file = PictureFile(file_path(target))
    image, description = draw_still(trace, at, options)
    return image, file.save(image, options.look.title, description)
