"""`render`: one clip, written in any number of formats."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from queens_render import values
from queens_render.errors import InputError
from queens_render.export.films import Gif, Mp4, Webm
from queens_render.export.jobs import Job
from queens_render.export.result import Result, Track, untracked
from queens_render.export.scenery import check_look
from queens_render.export.targets import format_of
from queens_render.options import Options, Span, flag, names_in
from queens_render.puzzle.trace import Trace
from queens_render.staging import check_target
from queens_render.timeline.clip import survey

FORMATS: dict[str, type[Job]] = {".gif": Gif, ".mp4": Mp4, ".webm": Webm}


def render(
    trace: Trace, targets: Sequence[object], options: Options, track: Track = untracked
) -> Result:
    outputs = _outputs(targets or [f"output/queens-{trace.n}.gif"])
    _check_honoured(options, outputs)
    check_look(options.look)
    for path in outputs:
        check_target(path)
    limits = filter(None, (kind.limit(options) for kind in outputs.values()))
    clip = survey(trace, options.span, min(limits, key=lambda limit: limit.most, default=None))
    jobs = [kind(path, clip, options) for path, kind in outputs.items()]
    if options.output.dry_run:
        return Result(tuple(job.summary() for job in jobs))
    files = []
    with ExitStack() as drafts:  # no old file is replaced until every new one is whole
        for job in jobs:
            draft = drafts.enter_context(job.staged())
            job.write(draft, track)
            files.append(replace(job.summary(), bytes=_bytes_in(draft)))
    return Result(tuple(files))


def _outputs(targets: Sequence[object]) -> dict[Path, type[Job]]:
    outputs: dict[Path, type[Job]] = {}
    for target in targets:
        path = values.path(target)
        if os.path.realpath(path) in map(os.path.realpath, outputs):
            raise InputError(f"{path} is named twice. Name each output once.")
        outputs[path] = format_of(path, FORMATS)
    return outputs


def _check_honoured(options: Options, outputs: dict[Path, type[Job]]) -> None:
    for name in sorted(options.named - names_in(Span) - {"dry_run"}):
        if not any(name in kind.honours for kind in outputs.values()):
            suited = ", ".join(suffix for suffix, kind in FORMATS.items() if name in kind.honours)
            option = "--loop/--no-loop" if name == "loop" else flag(name)
            raise InputError(
                f"{option} has no effect on {', '.join(path.name for path in outputs)}. "
                f"Leave it out, or write a format that it suits: {suited}."
            )


def _bytes_in(draft: Path) -> int:
    return sum(file.stat().st_size for file in (draft.iterdir() if draft.is_dir() else [draft]))
