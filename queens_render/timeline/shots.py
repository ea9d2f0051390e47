"""From chosen steps to shots: all that a picture depends on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from queens_render.puzzle.position import Position
from queens_render.timeline.clip import Clip


class Beat(NamedTuple):
    """One picture of a clip and its time on screen."""

    picture: int
    ticks: int = 1
    fast: bool = False
    featured: bool = True  # False where the step's own event would only flicker


class Shot(NamedTuple):
    position: Position
    scene: str  # "opening", "close", "blur" (just the standing queens) or the step's kind of event
    fast: bool = False
    progress: float = 0.0
    ticks: int = 1


def shots(clip: Clip, beats: Iterable[Beat]) -> Iterator[Shot]:
    replay, last_step = clip.replay(), clip.final.step
    for picture, ticks, fast, featured in beats:
        if picture < last_step:
            replay.seek_step(picture)
            position = replay.position()
        else:
            position = clip.final
        if picture == 0:
            scene = "opening"
        elif picture > last_step:
            scene = "close"
        else:
            scene = position.kind if featured else "blur"
        progress = (picture - clip.first) / max(clip.last - clip.first, 1)
        yield Shot(position, scene, fast, progress, ticks)
