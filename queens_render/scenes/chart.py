"""The chart of how many boards there are, and how few a search needs.

As a picture it has bars on a log scale. As a film it has bars to scale, each with the time that
its boards would take to test. For a local search, both are the plot of its conflicts.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import comb, factorial, log10
from typing import Any, NamedTuple

from queens_render.draw.marks import Fill, Mark, Tile
from queens_render.draw.panels import Caption, Panel
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT, line_height
from queens_render.errors import InputError, Message, warn
from queens_render.film.scene import PageStage, Scene, Shot
from queens_render.puzzle.events import END, Moment
from queens_render.puzzle.methods import METHODS
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import is_ours
from queens_render.reporting import watcher
from queens_render.scenes.figure import (
    figure_scene,
    page_area,
)
from queens_render.scenes.local_search.plot import ConflictsPanel
from queens_render.scenes.local_search.stage import board_step
from queens_render.scenes.steps.view import SearchView
from queens_render.timeline import is_quick
from queens_render.timeline.clip import Clip
from queens_render.timeline.local_search import LocalSearchRun
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words
from queens_render.words.descriptions import as_sentence, describe, join_list, join_sentences

_LEAST_SIDE = 360
# The pruning methods walk every step, so they are left out past these.
_LARGEST_RIVAL = 11
_FURTHEST_SOLUTION = 10_000
_FURTHEST_STEP = 1_000_000

# Lengths at 1080p.
_LOG_TEXT = 46
_TEXT = 48
_TIME = 104
_FOOTNOTE = 38
_PITCH = 220
_AIR = 16  # between a row's ink and the edge of its part, where a pointer's outline runs
_GAP = 32
_SLIVER = 6

_TIME_SHARE = 0.3  # of a row's width, at most


class _Bar(NamedTuple):
    label: str
    value: int
    role: str  # the name of its colour in the theme


Rivals = Mapping[str, Timeline]  # our searches on the same puzzle, by their methods


def chart_film(clip: Clip, until: Moment, rivals: Rivals, style: Style) -> Scene[Any]:
    """The boards to test, and the time that they take, one row at a time."""
    words = _require_room(style).words
    if local_run := clip.local_run:
        return _conflicts_scene(style, clip, local_run, words.say(_solver(clip)))
    bars = _board_bars(clip.final, words) + [
        _Bar(words.say("effort_method", method=words.say(name)), final.attempts, "safe")
        for name, final in _finals(clip, until, rivals).items()
    ]
    heading = words.say("effort_title", board=words.board(clip.final.given))
    chart = _EffortChart(style.titled(heading), bars, _footnote("effort_attempts", until, words))
    return figure_scene([chart], range(1, len(bars) + 1), heading)


def chart_picture(clip: Clip, until: Moment, rivals: Rivals, style: Style) -> Scene[Any]:
    """The boards to test, the queens that each search places, and the solutions."""
    words = _require_room(style).words
    if local_run := clip.local_run:
        return _conflicts_scene(style, clip, local_run, words.say(_solver(clip)))
    bars = _board_bars(clip.final, words) + [
        _Bar(words.say("chart_places", method=words.say(name)), final.placements, "safe")
        for name, final in _finals(clip, until, rivals).items()
    ]
    found = "solutions" if until == END else "chart_found"
    bars.append(_Bar(words.say(found), clip.final.solutions, "solution"))
    heading = words.say(
        "chart_title",
        board=words.board(clip.final.given),
        boards=words.counted("boards", bars[0].value),
        method=words.say(_solver(clip)),
        placed=words.counted("queens", clip.final.placements),
    )
    chart = _LogChart(style.titled(heading), bars, _footnote("chart_scale", until, words))
    return figure_scene([chart], [None], heading)


def boards_to_test(at: Position) -> dict[str, int]:
    """How many boards there are with queens anywhere, one a row, and one a row and a column."""
    left = len(at.by_depth)
    return {
        "chart_any": comb(at.n**2 - len(at.given), left),
        "chart_lines": at.n**left,
        "chart_permutations": factorial(left),
    }


def _board_bars(at: Position, words: Words) -> list[_Bar]:
    return [_Bar(words.say(phrase), count, "muted") for phrase, count in boards_to_test(at).items()]


def _footnote(phrase: str, until: Moment, words: Words) -> str:
    """The chart's footnote. If the searches stop early, it first says where."""
    if not until.number:
        return words.say(phrase)
    return words.say(f"chart_{until.kind}", number=words.number(until.number)) + words.say(phrase)


def _solver(clip: Clip) -> str:
    """The phrase that names who made the trace."""
    return str(clip.method) if is_ours(clip.timeline.trace) else "this_trace"


def _finals(clip: Clip, until: Moment, rivals: Rivals) -> dict[str, Position]:
    """Where each of our methods ends on the same puzzle, and then another solver's trace."""
    _check_comparable(clip, rivals)
    found = {_solver(clip): clip.final}
    methods = _quick_methods(list(rivals), clip.final, until)
    for method in watcher.get().track(methods, len(methods), "Comparing"):
        if method not in found:
            found[method] = rivals[method].reach(bounds(until))
    return {name: found[name] for name in (*METHODS, "this_trace") if name in found}


def _check_comparable(clip: Clip, rivals: Rivals) -> None:
    for method in rivals:
        if METHODS[method].local:
            raise InputError(
                Message(
                    "A chart compares the queens that searches place, and {method} only "
                    "moves them. Leave it out of {option.methods}, or show a race.",
                    method=method,
                )
            )
    if clip.is_to_the_end and not (clip.final.is_exhausted() or clip.final.sets_boards):
        raise InputError(
            Message(
                "A chart compares whole searches, and this trace stops early. "
                "Record it to its end, or add {option.until}."
            )
        )


def _quick_methods(methods: Sequence[str], final: Position, until: Moment) -> Sequence[str]:
    """The methods, without those that would take too long."""
    furthest = _FURTHEST_SOLUTION if until.kind == "solution" else _FURTHEST_STEP
    is_large = until == END and len(final.by_depth) > _LARGEST_RIVAL
    if not methods or not (is_large or until.number > furthest):
        return methods
    warn(
        Message(
            "The chart leaves out the methods that would take minutes. "
            "Lower {option.queens}, or add {option.until}."
        )
    )
    is_in_reach = is_quick(final.n, len(final.given))
    return [method for method in methods if is_in_reach and METHODS[method].is_countable]


def _require_room(style: Style) -> Style:
    """Return the style, or refuse it if it is too small for a chart."""
    if min(style.size) < _LEAST_SIDE:
        raise NoRoomError(f"A chart needs at least {_LEAST_SIDE} px a side.")
    return style


class _LogChart(Panel[Shot[None]]):
    """Labelled bars on a log scale, over a footnote."""

    def __init__(self, style: Style, bars: Sequence[_Bar], footnote: str) -> None:
        super().__init__(style, page_area(style))
        self._bars = bars
        self._footnote = footnote

    def tiles(self, shot: Shot[None]) -> Iterator[Tile]:
        yield Tile(self.box, tuple(self._marks()), describe=self._describe)

    def _marks(self) -> Iterator[Mark]:
        style = self.style
        bars = self._bars
        theme = self.theme
        gap = style.px(24)
        area = self.box.at_origin
        pen = style.pen()
        bold = style.pen("bold")
        foot = area.below(area.height - line_height(style.text(30)))
        yield pen.label(self._footnote, foot, style.text(30), theme.muted, RIGHT)
        pitch = min((area.height - foot.height) // len(bars), style.px(150))
        text = min(style.text(_LOG_TEXT), pitch // 2)
        labels = min(max(pen.width(bar.label, text) for bar in bars), area.width * 2 // 5)
        label_size = min(pen.flow(bar.label, Box(0, 0, labels, pitch), text)[1] for bar in bars)
        plot = area.after(labels + gap)
        numbers = [self.words.number(bar.value) for bar in bars]
        text = bold.fit(numbers, plot.width - gap, text)
        longest = max(_decades(bar.value) for bar in bars)
        for index, (bar, number) in enumerate(zip(bars, numbers, strict=True)):
            label = Box(0, index * pitch, labels, pitch)
            yield pen.paragraph(bar.label, label, label_size, theme.text, RIGHT)
            row = plot._replace(y=label.y, height=pitch).inset(0, pitch // 7)
            filled = row._replace(width=round(plot.width * _decades(bar.value) / longest))
            yield Fill(filled, getattr(theme, bar.role), style.px(8))
            if bold.width(number, text) + gap <= row.width - filled.width:
                yield bold.label(number, row.after(filled.width + gap // 2), text, theme.text)
            else:
                yield bold.label(number, filled.inset(gap // 2, 0), text, theme.background, RIGHT)

    def _describe(self) -> str:
        words = self.words
        bars = (
            describe(words, "bar", label=bar.label, value=words.number(bar.value))
            for bar in self._bars
        )
        return join_sentences(*bars, as_sentence(words, self._footnote))


def _decades(value: int) -> float:
    """A bar's length on the log scale, on which a value of 1 still shows."""
    return log10(value) + 0.1 if value else 0


class _BarText(NamedTuple):
    """The words of one row of the film."""

    label: str
    boards: str
    comparison: str
    time: str


class _EffortChart(Panel[Shot[int]]):
    """The rows so far: each a bar to scale, with the time that its boards would take to test."""

    def __init__(self, style: Style, bars: Sequence[_Bar], footnote: str) -> None:
        super().__init__(style, page_area(style))
        self._bars = bars
        self._footnote = footnote
        self._rows = _rows(style.words, bars)
        whole = Box(0, 0, *self.box.size)
        line = line_height(style.text(_FOOTNOTE))
        pitch = min((whole.height - 2 * line) // len(bars), style.px(_PITCH))
        self._slots = [Box(0, line + row * pitch, whole.width, pitch) for row in range(len(bars))]
        self._head = whole._replace(height=line).inset(style.px(_AIR), 0)
        self._foot = self._head._replace(y=self._slots[-1].bottom)

    def _describe(self, shown: int) -> str:
        words = self.words
        sentences = [as_sentence(words, words.say("effort_rate"))]
        for label, boards, comparison, time in self._rows[:shown]:
            sentences.append(describe(words, "effort", label=label, boards=boards, time=time))
            if comparison:
                sentences.append(describe(words, "compared", comparison=comparison))
        return join_sentences(
            *sentences, as_sentence(words, self._footnote) if self._has_footnote(shown) else ""
        )

    def _has_footnote(self, shown: int) -> bool:
        """The footnote is about searches, so it comes with the first of them."""
        return any(bar.role == "safe" for bar in self._bars[:shown])

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        shown = shot.subject
        yield Tile(self.box, tuple(self._marks(shown)), describe=partial(self._describe, shown))
        for index, row in enumerate(self._rows[:shown]):
            box = self._slots[index].moved(self.box.x, self.box.y).inset(0, self.style.px(_AIR / 3))
            yield Tile(box, (), (f"item {index + 1}",), row.label)

    def _marks(self, shown: int) -> Iterator[Mark]:
        style = self.style
        size = style.text(_FOOTNOTE)
        rate = style.words.say("effort_rate")
        yield style.pen().label(rate, self._head, size, self.theme.text, RIGHT)
        if self._has_footnote(shown):
            yield style.pen().label(self._footnote, self._foot, size, self.theme.muted)
        for index in range(shown):
            yield from self._row_marks(index)

    def _row_marks(self, index: int) -> Iterator[Mark]:
        """A row's name and count over its bar, and its time at the end."""
        style = self.style
        bold = style.pen("bold")
        box = self._slots[index].inset(style.px(_AIR), style.px(_AIR))
        times = [row.time for row in self._rows]
        tallest = min(style.text(_TIME), box.height * 4 // 5)
        size = bold.fit(times, round(box.width * _TIME_SHARE), tallest)
        yield bold.label(times[index], box, size, self.theme.text, RIGHT)
        widest = max(bold.width(time, size) for time in times)
        plot = box._replace(width=box.width - widest - 2 * style.px(_GAP))
        size = self._text_size(plot)
        line = plot._replace(height=min(line_height(size), plot.height // 2))
        row = self._rows[index]
        yield bold.label(row.label, line, size, self.theme.text)
        count = line.after(bold.width(row.label, size) + style.px(_GAP))
        yield style.pen().label(row.boards, count, size, self.theme.text)
        yield from self._bar_marks(index, plot.below(line.height), size)

    def _text_size(self, plot: Box) -> int:
        """The one size at which every row's name and count fit on a line."""
        style = self.style
        lines = [row.label + row.boards for row in self._rows]
        tallest = min(style.text(_TEXT), plot.height * 9 // 20)
        return style.pen("bold").fit(lines, plot.width - style.px(_GAP), tallest)

    def _bar_marks(self, index: int, track: Box, size: int) -> Iterator[Mark]:
        """A bar with its comparison beside it, or on it if there is more room there."""
        style = self.style
        pen = style.pen()
        bar = self._bars[index]
        longest = max(each.value for each in self._bars)
        length = max(round(track.width * bar.value / longest), style.px(_SLIVER))
        filled = track._replace(width=length if bar.value else 0)
        colour = getattr(self.theme, bar.role)
        yield Fill(filled, colour)
        text = self._rows[index].comparison
        gap = style.px(_GAP / 2)
        beside = track.after(filled.width + gap)
        if beside.width >= min(pen.width(text, size), filled.width):
            yield pen.label(text, beside, size, colour)
        else:
            yield pen.label(text, filled.inset(gap, 0), size, self.theme.background, RIGHT)


def _rows(words: Words, bars: Sequence[_Bar]) -> list[_BarText]:
    above = [0, *(bar.value for bar in bars[:-1])]
    return [
        _BarText(
            bar.label,
            words.short_counted("tested", bar.value),
            _comparison(words, bar.value, before),
            words.duration(bar.value),
        )
        for bar, before in zip(bars, above, strict=True)
    ]


def _comparison(words: Words, value: int, above: int) -> str:
    """Say how a number compares with the one above it. Nothing compares with 0."""
    if not (value and above):
        return ""
    if value == above:
        return words.say("effort_same")
    ratio = max(value, above) / min(value, above)
    times = words.tenths(ratio) if ratio < 10 else words.short_number(round(ratio))
    if times == "1":
        return words.say("effort_close")
    return words.say("effort_fewer" if value < above else "effort_more", times=times)


def _conflicts_scene(
    style: Style, clip: Clip, local_run: LocalSearchRun, solver: str
) -> Scene[SearchView]:
    """The plot of a whole run, under a heading that names its solver and sums it up."""
    last = board_step(local_run, clip.final.step)
    words = style.words
    work = [words.counted("moves", local_run.moves[last])]
    if restarts := local_run.restarts(last):
        work.append(words.counted("restarts", restarts))
    heading = words.say(
        "chart_climb",
        method=solver,
        first=local_run.pairs[1],
        last=local_run.pairs[last],
        work=join_list(words, work),
    )
    shot = Shot(SearchView(last), caption=Caption(heading))
    style = style.titled(heading)
    return Scene([shot], PageStage(style, [ConflictsPanel(style, clip, page_area(style))]))
