"""How a search is told. A local search has its own way, in climb/telling.py."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil

from queens_render.film.profile import Surface, Timed
from queens_render.film.scene import Cue, Stage
from queens_render.options import Options
from queens_render.scenes.search.captions import totals
from queens_render.scenes.search.stage import SearchStage
from queens_render.scenes.search.story import story
from queens_render.scenes.search.view import SearchShot, SearchView, walked
from queens_render.timeline.clip import Clip
from queens_render.words import Words

_MOVES = ("place", "reject", "lift")
_LEAST_STAY = 0.4  # seconds that a step must have, to move at all
_MOVE_SECONDS = 0.2


def with_motion(clip: Clip, shots: Iterable[SearchShot], profile: Timed) -> Iterator[SearchShot]:
    """Begins each step that has the time with its queen on the move."""
    frames = profile.ticks(_MOVE_SECONDS)
    least = _LEAST_STAY * profile.rate
    previous = None
    for shot in shots:
        view = shot.subject
        is_new = previous not in (None, view.step) and shot.fraction > 0 and view.line != "test"
        if shot.fraction:
            previous = view.step
        may_move = is_new and shot.ticks >= least and view.show == "step"
        if may_move and clip.at(view.step).kind in _MOVES:
            for frame in range(frames):
                yield shot._replace(ticks=1, fraction=(frame + 1) / (frames + 1))
            shot = shot._replace(ticks=shot.ticks - frames)
        yield shot


@dataclass(frozen=True)
class Director:
    """The stage, the story and the motion of a search that places and lifts its queens."""

    clip: Clip
    options: Options
    words: Words

    def stage(self, surface: Surface) -> SearchStage:
        return SearchStage(self.clip, self.options, surface)

    def story(self, profile: Timed) -> list[SearchShot]:
        options = self.options
        return story(self.clip, profile, self.words, options.duration, options.hold, options.walks)

    def moving(self, profile: Timed, shots: Iterable[SearchShot]) -> Iterable[SearchShot]:
        """The shots, with the frames that lead from one to the next."""
        if not profile.is_video:
            return shots
        if self.options.speed and self.options.walks:  # a story has walked its steps already
            shots = walked(self.clip, shots, profile)
        return with_motion(self.clip, shots, profile)

    def summary(self, view: SearchView) -> str:
        """A subtitle for the steps up to this one, where they are too quick for one each."""
        return totals(self.clip.at(view.step), view.is_fast, self.words)


_SHORTEST_CUE = 0.15  # seconds
_MERGED_CUE = 2.5  # seconds
_SHORTEST_CHAPTER = 10  # seconds, as YouTube is reported to require
_MOST_CHAPTERS = 255  # all that an MP4's chapter list holds


def subtitle_cues(
    telling: Director, stage: Stage[SearchView], profile: Timed, shots: Iterable[SearchShot]
) -> Iterator[Cue]:
    """Yields a cue for each caption. Steady steps that pass too quickly share running totals."""
    time = 0
    shortest = _SHORTEST_CUE * profile.rate
    merged = _MERGED_CUE * profile.rate

    def manner(shot: SearchShot) -> str | bool:
        """Returns the director's caption if there is one, or else whether the step is too quick."""
        if shot.caption:
            return shot.caption.text
        return shot.subject.is_fast or shot.ticks < shortest

    def summary(begin: int, shot: SearchShot) -> Cue:
        return Cue(begin, time, telling.summary(shot.subject))

    for how, run in groupby(shots, manner):
        held = None
        begin = time
        for shot in run:
            time += shot.ticks
            if how is False:
                yield Cue(time - shot.ticks, time, stage.caption(shot).text)
            elif how is True and time - begin >= merged:
                yield from [held] if held else []
                held = summary(begin, shot)
                begin = time
        if how is True:  # a remainder joins the cue before it
            yield summary(held.begin if held else begin, shot)
        elif how:
            yield Cue(begin, time, how)


def chapter_cues(
    clip: Clip, shots: Iterable[SearchShot], profile: Timed, words: Words
) -> list[Cue]:
    """Returns a chapter from each solution on, grouping neighbours until each is long enough."""
    end = sum(shot.ticks for shot in shots)
    least = max(ceil(_SHORTEST_CHAPTER * profile.rate), end // _MOST_CHAPTERS + 1)
    if end < least:
        return []
    found = clip.solutions_before
    starts = [(0, found)]  # a time, and how many solutions lie before it
    time = 0
    for shot in shots:
        before = found
        found = clip.at(shot.subject.step).solutions
        if found > before and starts[-1][0] + least <= time <= end - least:
            starts.append((time, before))
        time += shot.ticks
    return [
        Cue(begin, finish, _chapter_title(before + 1, through, words))
        for (begin, before), (finish, through) in pairwise([*starts, (end, clip.final.solutions)])
    ]


def _chapter_title(first: int, last: int, words: Words) -> str:
    """Names the chapter that holds the solutions numbered from `first` to `last`, if any."""
    if last < first:
        return words.say("search")
    if last == first:
        return words.say("solution", number=words.number(first))
    return words.say("solution_range", first=words.number(first), last=words.number(last))
