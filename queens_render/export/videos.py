"""MP4 and WebM."""

from dataclasses import replace
from pathlib import Path

from queens_render.errors import InputError, warn
from queens_render.export.cues import chapters
from queens_render.export.films import Film
from queens_render.export.result import Written
from queens_render.export.scenery import SCREEN, build_scenery
from queens_render.frames import Cue
from queens_render.options import Look, Options, Pace, names_in
from queens_render.timeline.clip import Clip, PictureLimit
from queens_render.timeline.pacing import schedule
from queens_render.timeline.sampling import Cut
from queens_render.timeline.schedule import Clock
from queens_render.values import MAX_SECONDS
from queens_render.writers import video


def video_cut(clip: Clip, pace: Pace) -> Cut:
    clock = Clock(pace.fps)
    cut = Cut(clip, clock, schedule(clip, pace, clock))
    if cut.seconds > MAX_SECONDS:
        raise InputError(_too_long())
    return cut


def video_limit(pace: Pace) -> PictureLimit | None:
    return PictureLimit(int(MAX_SECONDS * pace.speed), _too_long) if pace.speed else None


def _too_long(_: str = "") -> str:
    return (
        "The video would pass the limit of 4 hours. Raise --speed, lower --hold, "
        "use --duration in place of --speed, or shorten the clip with --until."
    )


class Mp4(Film):
    honours = names_in(Pace, Look)
    save = staticmethod(video.write_mp4)

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        return video_limit(options.pace)

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.cut, look = video_cut(clip, options.pace), options.look
        if look.size and any(side % 2 for side in look.size):
            width, height = (side + side % 2 for side in look.size)
            warn(f"Video needs even sides, so {path.name} is drawn at {width}x{height}.")
            look = replace(look, size=(width, height))
        self.scenery = build_scenery(clip, look, SCREEN, "film")

    def chapters(self) -> list[Cue]:
        return chapters(self.cut, self.scenery.stage.style.words)

    def summary(self) -> Written:
        return replace(super().summary(), frames=self.cut.ticks)


class Webm(Mp4):
    save = staticmethod(video.write_webm)
