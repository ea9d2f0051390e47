"""What GIFs and videos share: a cut, drawn in a scenery."""

from pathlib import Path

from queens_render.export.jobs import PictureJob
from queens_render.export.result import Track, Written
from queens_render.export.scenery import Scenery
from queens_render.frames import Cue, Frame, Reel
from queens_render.timeline.sampling import Cut
from queens_render.timeline.shots import shots


class Film(PictureJob):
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
        self.save(draft, self.reel(track))

    def summary(self) -> Written:
        tally = self.cut.tally
        return Written(
            self.path,
            self.scenery.size,
            tally.frames,
            self.cut.seconds,
            steps_shown=tally.steps,
            steps=len(self.clip.steps),
            _remark=f" ({tally.blurred:,} in fast-forward)" if tally.blurred else "",
        )
