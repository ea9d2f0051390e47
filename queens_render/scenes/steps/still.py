"""Which step of a search a single picture shows."""

from queens_render.errors import InputError, Message
from queens_render.film.pacing import SampledStep
from queens_render.film.scene import Shot
from queens_render.puzzle.events import Moment
from queens_render.scenes.steps.view import SearchShot, view_of
from queens_render.timeline.clip import Clip, clip_of
from queens_render.timeline.timeline import Timeline


def still_shot(
    timeline: Timeline, start: Moment, until: Moment, at: Moment
) -> tuple[Clip, SearchShot]:
    """The clip between two moments, and the shot of a moment within it."""
    step = clip_of(timeline, until=at).last
    clip = clip_of(timeline, start, until)
    if not clip.first <= step <= clip.last:
        raise InputError(
            Message(
                "{option.at:{at}} lies outside {option.start} and {option.until}. "
                "Change one of them.",
                at=at,
            )
        )
    return clip, Shot(view_of(clip, SampledStep(step)))


def usual_moment(timeline: Timeline, start: Moment, until: Moment, shows_mistakes: bool) -> Moment:
    """The mistake if one is to be shown, or the first solution, or else the end."""
    if shows_mistakes and timeline.find(until).kind == "mistake":
        return until
    first = next(timeline.solutions(start, until), None)
    return Moment("solution", first.solutions) if first else until
