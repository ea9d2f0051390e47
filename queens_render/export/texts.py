"""Outputs without pictures: subtitles and the trace table."""

from functools import cached_property
from pathlib import Path

from queens_render.export.cues import subtitles
from queens_render.export.jobs import Job
from queens_render.export.result import Track, Written
from queens_render.export.videos import video_cut, video_limit
from queens_render.frames import Cue
from queens_render.options import Options, Pace, names_in
from queens_render.puzzle.position import Position
from queens_render.timeline.clip import Clip, PictureLimit
from queens_render.timeline.shots import Beat, shots
from queens_render.words import Words
from queens_render.writers import table
from queens_render.writers.subtitles import write_srt, write_vtt

_HEADER = ("step", "action", "square", "attacker", "queens", "attempts", "backtracks", "solutions")


class Vtt(Job):
    """Timed as a video with the same options would be."""

    honours = names_in(Pace) | {"lang", "notation"}
    save = staticmethod(write_vtt)

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        return video_limit(options.pace)

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        super().__init__(path, clip, options)
        self.cut = video_cut(clip, options.pace)

    @cached_property
    def cues(self) -> list[Cue]:
        return list(subtitles(self.cut, self.options.look.words(self.clip.trace.n)))

    def write(self, draft: Path, track: Track) -> None:
        self.save(draft, self.cues, self.cut.clock.rate)

    def summary(self) -> Written:
        return Written(self.path, frames=len(self.cues), seconds=self.cut.seconds, _unit="cue")


class Srt(Vtt):
    save = staticmethod(write_srt)


class Csv(Job):
    honours = frozenset({"notation"})

    def write(self, draft: Path, track: Track) -> None:
        steps, words = self.clip.steps, self.options.look.words(self.clip.trace.n)
        taken = track(shots(self.clip, map(Beat, steps)), len(steps), self.path.name)
        table.write(draft, _HEADER, (_row(shot.position, words) for shot in taken))

    def summary(self) -> Written:
        count = len(self.clip.steps)
        return Written(self.path, frames=count, steps_shown=count, steps=count, _unit="row")


def _row(position: Position, words: Words) -> tuple[object, ...]:
    return (
        position.step,
        position.kind,
        words.square(position.square) if position.square else "",
        words.square(position.attack.by) if position.attack else "",
        " ".join(map(words.square, sorted(position.queens))),
        position.attempts,
        position.backtracks,
        position.solutions,
    )
