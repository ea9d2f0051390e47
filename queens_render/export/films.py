"""What GIFs and videos share: a cut, drawn in a scenery."""

from pathlib import Path

from queens_render.export.jobs import Job, load_writer
from queens_render.export.result import Track, Written
from queens_render.export.scenery import Scenery
from queens_render.frames import Cue, Frame, Reel
from queens_render.timeline.sampling import Cut
from queens_render.timeline.shots import shots


class Film(Job):
    cut: Cut
    scenery: Scenery

    def chapters(self) -> list[Cue]:
        return []

    def reel(self, track: Track) -> Reel:
        compositor, count = self.scenery.compositor(), self.cut.tally.frames
        taken = track(shots(self.clip, self.cut), count, self.path.name)
        return Reel(
            frames=(Frame(compositor.patches(shot), shot.ticks) for shot in taken),
            size=self.scenery.size,
            count=count,
            rate=self.cut.clock.rate,
            blends=compositor.blends(),
            loop=self.options.output.loop,
            title=self.options.look.title,
            chapters=self.chapters(),
        )

    def write(self, draft: Path, track: Track) -> None:
        load_writer(self.writer)(draft, self.reel(track))

    def summary(self) -> Written:
        (frames, shown, _), steps = self.cut.tally, len(self.clip.steps)
        return Written(self.path, self.scenery.size, frames, self.cut.seconds, None, shown, steps)
