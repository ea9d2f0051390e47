"""`render`: one clip, written in any number of formats."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from queens_render.draw.panels import PANELS
from queens_render.errors import InputError, warn
from queens_render.export import pictures
from queens_render.export.decks import Pdf, PngSequence, Pptx
from queens_render.export.gifs import Gif
from queens_render.export.jobs import Job
from queens_render.export.result import Result, Track, Written, untracked
from queens_render.export.scenery import check_look
from queens_render.export.targets import format_of
from queens_render.export.texts import Csv, Srt, Vtt
from queens_render.export.videos import Mp4, Webm
from queens_render.options import Options, Span, flag, names_in
from queens_render.puzzle.trace import Trace
from queens_render.staging import file_path
from queens_render.timeline.clip import survey

_FOLDER = "DIR/"
FORMATS: dict[str, type[Job]] = {
    ".gif": Gif,
    ".mp4": Mp4,
    ".webm": Webm,
    ".pdf": Pdf,
    ".pptx": Pptx,
    ".srt": Srt,
    ".vtt": Vtt,
    ".csv": Csv,
    _FOLDER: PngSequence,
}


def render(
    trace: Trace, targets: Sequence[object], options: Options, track: Track = untracked
) -> Result:
    outputs = _outputs(targets or [f"output/queens-{trace.n}.gif"])
    _check_honoured(options, outputs)
    check_look(options.look)
    for path, kind in outputs.items():
        kind.check(path)
    limits = filter(None, (kind.limit(options) for kind in outputs.values()))
    clip = survey(trace, options.span, min(limits, key=lambda limit: limit.most, default=None))
    jobs = [kind(path, clip, options) for path, kind in outputs.items()]
    files = [job.summary() for job in jobs] if options.output.dry_run else _write(jobs, track)
    for job, written in zip(jobs, files, strict=True):
        job.review(written)
    return Result(tuple(files))


def _write(jobs: Sequence[Job], track: Track) -> list[Written]:
    files = []
    with ExitStack() as drafts:  # no old file is replaced until every new one is whole
        for job in jobs:
            draft = drafts.enter_context(job.staged())
            job.write(draft, track)
            files.append(replace(job.summary(), bytes=_bytes_in(draft)))
    return files


def _outputs(targets: Sequence[object]) -> dict[Path, type[Job]]:
    outputs: dict[Path, type[Job]] = {}
    for target in targets:
        path = file_path(target)
        if os.path.realpath(path) in map(os.path.realpath, outputs):
            raise InputError(f"{path} is named twice. Name each output once.")
        outputs[path] = FORMATS[_FOLDER] if _is_folder(target, path) else _file_format(path)
    return outputs


def _file_format(path: Path) -> type[Job]:
    """Knows what a word that is no output was probably meant to be."""
    if str(path).isdigit():
        raise InputError(f"{path} is no file name. For the size of the board, write -n {path}.")
    if str(path).lower().strip(",") in PANELS:
        raise InputError(f"{path} is no file name. Join --panels with commas and no spaces.")
    if path.suffix.lower() in pictures.FORMATS.keys() - FORMATS.keys():
        raise InputError(
            f"render writes no single {path.suffix}. Use the still command for one picture, "
            f"or choose from: {', '.join(FORMATS)}."
        )
    return format_of(path, FORMATS)


def _is_folder(target: object, path: Path) -> bool:
    if path.suffix.lower() not in FORMATS and os.path.isdir(path):  # noqa: PTH112 (never raises)
        return True
    if isinstance(target, str):
        return target.strip().endswith(("/", os.sep))
    return not path.suffix  # a Path forgets its trailing slash


def _check_honoured(options: Options, outputs: dict[Path, type[Job]]) -> None:
    """An option must suit one output at least. A budget that misses any of them is named too."""
    for name in sorted(options.named - names_in(Span) - {"dry_run"}):
        deaf = [str(path) for path, kind in outputs.items() if name not in kind.honours]
        option = "--loop/--no-loop" if name == "loop" else flag(name)
        if len(deaf) == len(outputs):
            suited = ", ".join(suffix for suffix, kind in FORMATS.items() if name in kind.honours)
            raise InputError(
                f"{option} has no effect on {', '.join(deaf)}. "
                f"Leave it out, or write a format that it suits: {suited}."
            )
        if deaf and name in ("max_size", "max_frames"):
            warn(f"{option} has no effect on {', '.join(deaf)}.")


def _bytes_in(draft: Path) -> int:
    return sum(file.stat().st_size for file in (draft.iterdir() if draft.is_dir() else [draft]))
