"""Directs the scene of a search: its story, and the queens' moves between its steps."""

from collections.abc import Iterable, Iterator

from queens_render.film.pacing import Pace
from queens_render.film.profile import Timed
from queens_render.scenes.search.story import story
from queens_render.scenes.steps.scene import SHORTEST_MOVING_SHOT, ClipScene
from queens_render.scenes.steps.view import SearchShot, line_by_line
from queens_render.timeline.clip import Clip

_MOVE_SECONDS = 0.2
_MOVES = ("place", "reject", "lift")


def direct_search(scene: ClipScene, pace: Pace, by_line: bool) -> ClipScene:
    """With `by_line`, each step is followed through the code, a line at a time."""

    def tell(profile: Timed) -> list[SearchShot]:
        return story(scene.clip, profile, scene.words, pace, by_line)

    def add_motion(profile: Timed, shots: Iterable[SearchShot]) -> Iterable[SearchShot]:
        if not profile.is_video:  # only a video can afford the frames
            return shots
        if pace.speed and by_line:  # a story has done this already
            shots = line_by_line(scene.clip, shots, profile)
        return _move_queens(scene.clip, profile, shots)

    return scene.directed(pace, tell, add_motion)


def _move_queens(clip: Clip, profile: Timed, shots: Iterable[SearchShot]) -> Iterator[SearchShot]:
    """Begin each step that has the time with its queen on the move."""
    frames = profile.ticks(_MOVE_SECONDS)
    least = SHORTEST_MOVING_SHOT * profile.rate
    previous = None
    for shot in shots:
        view = shot.subject
        is_new = previous not in (None, view.step) and not view.is_pending and view.line != "test"
        if not view.is_pending:
            previous = view.step
        may_move = is_new and shot.ticks >= least and view.show == "step"
        if may_move and clip.at(view.step).kind in _MOVES:
            for frame in range(frames):
                yield shot._replace(ticks=1, fraction=(frame + 1) / (frames + 1))
            shot = shot._replace(ticks=shot.ticks - frames)
        yield shot
