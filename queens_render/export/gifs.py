"""GIFs, and their budgets of frames and bytes."""

from math import log
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError, warn
from queens_render.export.films import Film
from queens_render.export.result import Track, Written, describe_bytes
from queens_render.export.scenery import SLIDE, build_scenery
from queens_render.options import MAX_FRAMES, Look, Options, Pace, names_in
from queens_render.timeline.clip import Clip, PictureLimit
from queens_render.timeline.pacing import schedule
from queens_render.timeline.sampling import Cut
from queens_render.timeline.schedule import Clock
from queens_render.writers import gif
from queens_render.writers.gif import SLIDE_FRAMES

GIF_CLOCK = Clock(rate=100, shortest=2, longest=65_535)  # browsers slow a delay of 1 to 10
_GITHUB_BYTES = 10_000_000
_TRIES, _AIM, _WELL_USED = 8, 0.97, 0.93


class _Trial(NamedTuple):
    frames: int
    size: int


def _frames_for(size: float, one: _Trial, other: _Trial) -> int:
    """Size grows as a power of the frames, since fewer frames each change more."""
    power = log(other.size / one.size) / log(other.frames / one.frames)
    return int(other.frames * (size / other.size) ** (1 / max(power, 0.1)))


def _too_long(_: str = "") -> str:
    return (
        f"The GIF would pass the limit of {MAX_FRAMES:,} frames. Use --duration in place of "
        "--speed, thin it with --max-frames, or shorten the clip with --until."
    )


class Gif(Film):
    honours = names_in(Pace, Look) - {"fps"} | {"loop", "max_size", "max_frames"}
    save = staticmethod(gif.write)

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        speed, output = options.pace.speed, options.output
        if not speed or output.max_frames or output.max_size:
            return None
        steps_a_frame = max(1.0, speed * GIF_CLOCK.shortest / GIF_CLOCK.rate)
        return PictureLimit(int(MAX_FRAMES * steps_a_frame), _too_long)

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.cut = Cut(clip, GIF_CLOCK, schedule(clip, options.pace, GIF_CLOCK))
        if not options.pace.speed:
            self.cut = self.cut.thinned(SLIDE_FRAMES)
        self._unbudgeted, output = self.cut, options.output
        if output.max_frames or output.max_size:
            self.cut = self.cut.thinned(most := output.max_frames or MAX_FRAMES)
            if (least := self.cut.tally.frames) > most:
                raise InputError(f"A GIF this long needs {least:,} frames. Raise --max-frames.")
        elif self.cut.tally.frames > MAX_FRAMES:
            raise InputError(_too_long())
        self.scenery = build_scenery(clip, options.look, SLIDE, "film")

    def write(self, draft: Path, track: Track) -> None:
        super().write(draft, track)
        budget = self.options.output.max_size
        if budget and draft.stat().st_size > budget:
            self._shrink(draft, track, budget)

    def _shrink(self, draft: Path, track: Track, budget: int) -> None:
        """Close in on the budget between a number of frames that fits and one that does not."""
        full = self.cut

        def attempt(frames: int) -> _Trial:
            self.cut = full.thinned(frames)
            Film.write(self, draft, track)
            return _Trial(frames, draft.stat().st_size)

        too_many = _Trial(full.tally.frames, draft.stat().st_size)
        if (best := attempt(2)).size > budget:
            raise InputError(
                f"{self.path.name} cannot be under {describe_bytes(budget)}: its first and last "
                f"pictures alone need --max-size {-(-best.size // 1000)}kB. "
                "Raise --max-size, or lower --size."
            )
        earlier, latest = best, too_many
        for _ in range(_TRIES):
            if best.size >= _WELL_USED * budget or too_many.frames - best.frames <= 1:
                break
            guess = _frames_for(_AIM * budget, earlier, latest)
            if not best.frames < guess < too_many.frames:
                guess = (best.frames + too_many.frames) // 2
            earlier, latest = latest, attempt(guess)
            best, too_many = (latest, too_many) if latest.size <= budget else (best, latest)
        if latest is not best:
            attempt(best.frames)

    def review(self, written: Written) -> None:
        output, name = self.options.output, self.path.name
        if output.max_size and written.bytes is None:
            warn("A dry run draws nothing, so these frames are counted before --max-size.")
        if self.cut is not self._unbudgeted:
            _, steps, solutions, _ = self.cut.tally
            warn(
                f"To keep its budget, {name} shows {steps:,} steps in place of "
                f"{self._unbudgeted.tally.steps:,}, with {solutions:,} of "
                f"{len(self.clip.solutions):,} solutions. Its length and pixel size are unchanged."
            )
        if not (output.max_size or output.max_frames):
            self._warn_if_unwelcome(written)

    def _warn_if_unwelcome(self, written: Written) -> None:
        refusals = []
        if (written.frames or 0) > SLIDE_FRAMES:
            refusals.append(f"Google Slides, past {SLIDE_FRAMES:,} frames (use --max-frames 1000)")
        if (written.bytes or 0) > _GITHUB_BYTES:
            refusals.append("GitHub, past 10 MB (use --max-size 10MB)")
        if refusals:
            warn(f"{self.path.name} would be refused by {' and by '.join(refusals)}.")
