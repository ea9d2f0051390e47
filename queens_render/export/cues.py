"""Text in step with a video: subtitles and chapters."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise

from queens_render.frames import Cue
from queens_render.narration import caption, summary
from queens_render.timeline.sampling import Cut
from queens_render.timeline.shots import shots
from queens_render.words import Words

_SHORTEST_CUE, _MERGED_CUE = 0.15, 2.5  # seconds
_SHORTEST_CHAPTER = 10  # seconds, as YouTube is reported to require
_MOST_CHAPTERS = 255  # all that an MP4's chapter list holds


def subtitles(cut: Cut, words: Words) -> Iterator[Cue]:
    """A cue for each caption. Steps that pass too quickly share cues of their running totals."""
    rate, time = cut.clock.rate, 0
    for hurried, run in groupby(
        shots(cut.clip, cut), lambda shot: shot.fast or shot.ticks < _SHORTEST_CUE * rate
    ):
        held, begin = None, time
        for shot in run:
            time += shot.ticks
            if not hurried:
                yield Cue(time - shot.ticks, time, caption(shot, words))
            elif time - begin >= _MERGED_CUE * rate:
                yield from [held] if held else []
                held, begin = Cue(begin, time, summary(shot, words)), time
        if hurried:  # a remainder joins the cue before it
            yield Cue(held.begin if held else begin, time, summary(shot, words))


def chapters(cut: Cut, words: Words) -> list[Cue]:
    """One from each solution on, with neighbours grouped until each is long enough."""
    clip, end = cut.clip, cut.ticks
    least = max(_SHORTEST_CHAPTER * cut.clock.rate, end // _MOST_CHAPTERS + 1)
    if end < least:
        return []
    starts, time = [(0, 0)], 0  # a time, and how many of the clip's solutions lie before it
    for beat in cut:
        passed = bisect_left(clip.solutions, beat.picture)
        is_blue = beat.featured and beat.picture in clip.solutions[passed : passed + 1]
        if is_blue and starts[-1][0] + least <= time <= end - least:
            starts.append((time, passed))
        time += beat.ticks
    earlier = clip.final.solutions - len(clip.solutions)
    return [
        Cue(begin, finish, _chapter_title(earlier + before + 1, earlier + through, words))
        for (begin, before), (finish, through) in pairwise([*starts, (end, len(clip.solutions))])
    ]


def _chapter_title(first: int, last: int, words: Words) -> str:
    if last < first:
        return words.say("search")
    if last == first:
        return words.say("solution", number=words.number(first))
    return words.say("solution_range", first=words.number(first), last=words.number(last))
