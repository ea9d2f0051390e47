"""Step-through outputs: a page, a slide or a PNG for each step."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from queens_render.errors import warn
from queens_render.export.folders import MAX_FILES, check_folder, warn_of_leftovers
from queens_render.export.jobs import PictureJob
from queens_render.export.result import Track, Written
from queens_render.export.scenery import SCREEN, SLIDE, build_scenery
from queens_render.frames import Frame, Reel
from queens_render.narration import caption
from queens_render.options import Look, Options, names_in
from queens_render.staging import staged_folder
from queens_render.timeline.clip import Clip, PictureLimit
from queens_render.timeline.schedule import READABLE_SPEED, held_pictures, spread
from queens_render.timeline.shots import Beat, shots
from queens_render.writers import pdf, sequence

MAX_PAGES = 2_000


def thinned(clip: Clip, most: int) -> Sequence[int]:
    """At most so many pictures: the solutions first, then the ends, then evenly spaced steps."""
    if clip.pictures <= most:
        return range(clip.first, clip.last + 1)
    kept = set(spread(clip.solutions, most))
    ends = (clip.first, clip.last)
    for picture in (*ends, *_between(clip, most - len(kept.union(ends)))):
        if len(kept) < most:
            kept.add(picture)
    return sorted(kept)


def _between(clip: Clip, count: int) -> list[int]:
    """Evenly spaced among the steps that are neither ends nor solutions."""
    ends = held_pictures(clip)
    ranks = spread(range(clip.pictures - len(ends)), count)[::-1]
    chosen, passed = [], 0
    for low, high in pairwise(ends):
        gap = high - low - 1
        while ranks and ranks[-1] < passed + gap:
            chosen.append(low + 1 + ranks.pop() - passed)
        passed += gap
    return chosen


class Deck(PictureJob):
    honours = names_in(Look) | {"max_frames"}
    unit, most, defaults = "page", MAX_PAGES, SCREEN

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        if options.output.max_frames and options.output.max_frames <= cls.most:
            return None
        return PictureLimit(
            cls.most,
            lambda until: (
                f"This clip would pass the limit of {cls.most:,} {cls.unit}s. "
                f"Thin it with --max-frames 200, or shorten it with {until}."
            ),
        )

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.pictures = thinned(clip, options.output.max_frames or self.most)
        self.scenery = build_scenery(clip, options.look, self.defaults, "steps")

    def write(self, draft: Path, track: Track) -> None:
        compositor, words = self.scenery.compositor(), self.scenery.stage.style.words
        count = len(self.pictures)
        taken = track(shots(self.clip, map(Beat, self.pictures)), count, self.path.name)
        frames = (Frame(compositor.patches(shot), 1, caption(shot, words)) for shot in taken)
        reel = Reel(frames, self.scenery.size, count, title=self.options.look.title)
        self.save(draft, reel)

    def summary(self) -> Written:
        steps = self.clip.steps
        shown = sum(picture in steps for picture in self.pictures)
        count = len(self.pictures)
        return Written(
            self.path, self.scenery.size, count, None, None, shown, len(steps), self.unit
        )


class Pdf(Deck):
    save = staticmethod(pdf.write)


class Pptx(Deck):
    unit = "slide"

    @staticmethod
    def save(path: Path, reel: Reel) -> None:
        from queens_render.writers import slides  # python-pptx is slow to load

        slides.write(path, reel)


class PngSequence(Deck):
    unit, most, defaults = "file", MAX_FILES, SLIDE
    save = staticmethod(sequence.write)

    @staticmethod
    def check(path: Path) -> None:
        check_folder(path, sequence.STEM)

    def staged(self) -> AbstractContextManager[Path]:
        return staged_folder(self.path)

    def summary(self) -> Written:
        numbers = sequence.numbers(len(self.pictures))
        stem = (self.path / sequence.STEM).as_posix()
        line = (
            rf"\animategraphics[controls,height=0.8\textheight]{{{READABLE_SPEED}}}"
            f"{{{stem}}}{{{numbers[0]}}}{{{numbers[-1]}}}"
        )
        return replace(super().summary(), _remark=f"\n{line}")

    def review(self, written: Written) -> None:
        if special := sorted(set(self.path.as_posix()) & set("%#{}\\")):
            warn(f"LaTeX cannot read a path with {' or '.join(special)} in it. Rename the folder.")
        if written.bytes is not None:
            names = [
                f"{sequence.STEM}{number}.png" for number in sequence.numbers(len(self.pictures))
            ]
            warn_of_leftovers(self.path, sequence.STEM, names)
