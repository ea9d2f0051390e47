"""GIFs and videos."""

from dataclasses import replace
from pathlib import Path

from queens_render.errors import InputError, warn
from queens_render.export.jobs import Job, load_writer
from queens_render.export.result import Track, Written
from queens_render.export.scenery import SCREEN, SLIDE, Scenery, build_scenery, frames
from queens_render.frames import Reel
from queens_render.options import Look, Options, Pace, names_in
from queens_render.timeline.clip import Clip, PictureLimit
from queens_render.timeline.pacing import schedule
from queens_render.timeline.sampling import Cut
from queens_render.timeline.schedule import Clock
from queens_render.timeline.shots import shots
from queens_render.values import MAX_SECONDS
from queens_render.writers.gif import SLIDE_FRAMES

GIF_CLOCK = Clock(rate=100, shortest=2, longest=65_535)  # browsers slow a delay of 1 to 10
MAX_GIF_FRAMES = 200_000


class Film(Job):
    cut: Cut
    scenery: Scenery

    def _reel(self, track: Track) -> Reel:
        count = self._tally()[0]
        compositor = self.scenery.compositor()
        taken = track(shots(self.clip, self.cut), count, self.path.name)
        return Reel(
            frames(compositor, taken),
            self.scenery.size,
            count,
            self.cut.clock.rate,
            compositor.blends(),
            self.options.output.loop,
        )

    def _tally(self) -> tuple[int, int]:
        """The number of pictures, and of the steps among them."""
        count = steps = 0
        previous, all_steps = None, self.clip.steps
        for beat in self.cut:
            count += 1
            steps += beat.picture != previous and beat.picture in all_steps
            previous = beat.picture
        return count, steps

    def write(self, draft: Path, track: Track) -> None:
        load_writer(self.writer)(draft, self._reel(track))

    def summary(self) -> Written:
        count, steps = self._tally()
        seconds = self.cut.ticks / self.cut.clock.rate
        return Written(
            self.path, self.scenery.size, count, seconds, None, steps, len(self.clip.steps)
        )


class Gif(Film):
    honours = names_in(Pace, Look) - {"fps"} | {"loop"}
    writer = "gif.write"

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        if not options.pace.speed:
            return None
        steps_a_frame = max(1.0, options.pace.speed * GIF_CLOCK.shortest / GIF_CLOCK.rate)
        return PictureLimit(int(MAX_GIF_FRAMES * steps_a_frame), cls._refusal)

    @staticmethod
    def _refusal(until: str) -> str:
        return (
            f"The GIF would pass the limit of {MAX_GIF_FRAMES:,} frames. "
            f"Use --duration instead of --speed, or shorten the clip with {until}."
        )

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.cut = Cut(clip, GIF_CLOCK, schedule(clip, options.pace, GIF_CLOCK))
        if not options.pace.speed:
            self.cut = self.cut.thinned(SLIDE_FRAMES)
        elif clip.pictures > SLIDE_FRAMES and self._too_many_frames():
            raise InputError(self._refusal("--until"))
        self.scenery = build_scenery(clip, options.look, SLIDE, "film")

    def _too_many_frames(self) -> bool:
        return self.cut.count(MAX_GIF_FRAMES) > MAX_GIF_FRAMES


def video_cut(clip: Clip, pace: Pace) -> Cut:
    clock = Clock(pace.fps)
    cut = Cut(clip, clock, schedule(clip, pace, clock))
    if cut.ticks > MAX_SECONDS * clock.rate:
        raise InputError(_too_long("--until"))
    return cut


def video_limit(pace: Pace) -> PictureLimit | None:
    return PictureLimit(int(MAX_SECONDS * pace.speed), _too_long) if pace.speed else None


def _too_long(until: str) -> str:
    return (
        "The video would pass the limit of 4 hours. Raise --speed, lower --hold, "
        f"use --duration instead, or shorten the clip with {until}."
    )


class Mp4(Film):
    honours = names_in(Pace, Look)
    writer = "video.write_mp4"

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        return video_limit(options.pace)

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.cut = video_cut(clip, options.pace)
        look = options.look
        if look.size and any(side % 2 for side in look.size):
            width, height = (side + side % 2 for side in look.size)
            warn(f"Video needs even sides, so {path.name} is drawn at {width}x{height}.")
            look = replace(look, size=(width, height))
        self.scenery = build_scenery(clip, look, SCREEN, "film")

    def summary(self) -> Written:
        return replace(super().summary(), frames=self.cut.ticks)


class Webm(Mp4):
    writer = "video.write_webm"
