"""The chart of how many boards there are, and how few a search needs."""

from collections.abc import Sequence
from functools import cached_property
from math import comb, factorial, log10
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels import Caption, PaintedPanel, Panel
from queens_render.draw.parts import Parts, items
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT, line_height
from queens_render.errors import InputError, Message, warn
from queens_render.film.profile import Single, Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.puzzle.events import END
from queens_render.puzzle.methods import METHODS, TREE_METHODS
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import is_ours
from queens_render.reporting import watcher
from queens_render.scenes.builder import SceneBuilder, figure_style, titled, wide_style
from queens_render.scenes.local_search.plot import ConflictsPanel
from queens_render.scenes.local_search.stage import board_step
from queens_render.scenes.search.view import SearchShot, SearchView
from queens_render.timeline import is_quick
from queens_render.timeline.clip import Clip
from queens_render.timeline.local_search import LocalSearchRun
from queens_render.words import Words
from queens_render.words.descriptions import closed, joined, listed, tell

_BARS_TEXT = 46


class Bar(NamedTuple):
    label: str
    value: int
    role: str  # the name of its colour in the theme


def draw_chart(style: Style, size: Size, bars: Sequence[Bar], shown: int, note: str) -> Image.Image:
    """Returns the chart with only its first `shown` bars, each where it would be among all."""
    image = style.blank(size)
    theme = style.theme
    gap = style.px(24)
    area = Box(0, 0, *size)
    pen = style.pen()
    bold = style.pen("bold")
    foot = area.below(area.height - line_height(style.text(30)))
    pen.write(image, note, foot, style.text(30), theme.muted, RIGHT)
    pitch = min((area.height - foot.height) // len(bars), style.px(150))
    text = min(style.text(_BARS_TEXT), pitch // 2)
    labels = min(max(pen.width(bar.label, text) for bar in bars), area.width * 2 // 5)
    label_size = min(pen.flow(bar.label, Box(0, 0, labels, pitch), text)[1] for bar in bars)
    plot = area.after(labels + gap)
    numbers = [style.words.number(bar.value) for bar in bars]
    text = bold.fit(numbers, plot.width - gap, text)
    longest = max(_decades(bar.value) for bar in bars)
    for index, (bar, number) in enumerate(zip(bars[:shown], numbers[:shown], strict=True)):
        label = Box(0, index * pitch, labels, pitch)
        lines = pen.wrap(bar.label, labels, label_size)
        pen.write_lines(image, lines, label, label_size, theme.text, RIGHT)
        row = plot._replace(y=label.y, height=pitch).inset(0, pitch // 7)
        filled = row._replace(width=round(plot.width * _decades(bar.value) / longest))
        shapes.rounded(image, filled, style.px(8), getattr(theme, bar.role))
        if bold.width(number, text) + gap <= row.width - filled.width:
            bold.write(image, number, row.after(filled.width + gap // 2), text, theme.text)
        else:
            bold.write(image, number, filled.inset(gap // 2, 0), text, theme.background, RIGHT)
    return image


def _decades(value: int) -> float:
    """Returns a bar's length on the log scale, on which a value of 1 still shows."""
    return log10(value) + 0.1 if value else 0


def descent(style: Style, clip: Clip, local_run: LocalSearchRun, solver: str) -> Scene[SearchView]:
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
        work=listed(words, work),
    )
    shot = Shot(SearchView(last), caption=Caption(heading))
    return Scene([shot], DescentStage(titled(style, heading), clip))


class DescentStage(PageStage[SearchView]):
    def __init__(self, style: Style, clip: Clip) -> None:
        super().__init__(style)
        self._clip = clip

    def own_panels(self) -> list[Panel[SearchShot]]:
        return [ConflictsPanel(self.style, self._clip, self.area)]


# Lengths at 1080p.
_TEXT = 48
_TIME = 104
_NOTE = 38
_PITCH = 220
_AIR = 16  # between a row's ink and the edge of its part, where a pointer's outline runs
_GAP = 32
_SLIVER = 6

_TIME_SHARE = 0.3  # of a row's width, at most


class _Row(NamedTuple):
    """The words of one row."""

    label: str
    boards: str
    comparison: str
    time: str


class EffortStage(PageStage[int]):
    """Its subject is how many of the rows are shown."""

    def __init__(self, style: Style, bars: Sequence[Bar], note: str) -> None:
        super().__init__(style)
        self._bars = bars
        self._note = note
        self._rows = _rows(style.words, bars)
        whole = Box(0, 0, *self.area.size)
        line = line_height(style.text(_NOTE))
        pitch = min((whole.height - 2 * line) // len(bars), style.px(_PITCH))
        self._slots = [Box(0, line + row * pitch, whole.width, pitch) for row in range(len(bars))]
        self._head = whole._replace(height=line).inset(style.px(_AIR), 0)
        self._foot = self._head._replace(y=self._slots[-1].bottom)

    def own_panels(self) -> list[Panel[Shot[int]]]:
        return [
            PaintedPanel(
                self.style, self.area, self._paint, subject_of, self._parts, self._describe
            )
        ]

    def names(self, shot: Shot[int]) -> dict[str, str]:
        return {f"item {number}": row.label for number, row in enumerate(self._rows, 1)}

    def _describe(self, shown: int) -> str:
        words = self.style.words
        sentences = [closed(words, words.say("effort_rate"))]
        for label, boards, comparison, time in self._rows[:shown]:
            sentences.append(tell(words, "effort", label=label, boards=boards, time=time))
            if comparison:
                sentences.append(tell(words, "compared", comparison=comparison))
        return joined(*sentences, closed(words, self._note) if self._has_note(shown) else "")

    def _has_note(self, shown: int) -> bool:
        """The note is about searches, so it comes with the first of them."""
        return any(bar.role == "safe" for bar in self._bars[:shown])

    def _parts(self, shown: int) -> Parts:
        area = self.area
        slots = (slot._replace(x=area.x, y=area.y + slot.y) for slot in self._slots[:shown])
        return items(slot.inset(0, self.style.px(_AIR / 3)) for slot in slots)

    def _paint(self, shown: int) -> Image.Image:
        style = self.style
        image = style.blank(self.area.size)
        size = style.text(_NOTE)
        rate = style.words.say("effort_rate")
        style.pen().write(image, rate, self._head, size, style.theme.text, RIGHT)
        if self._has_note(shown):
            style.pen().write(image, self._note, self._foot, size, style.theme.muted)
        for index in range(shown):
            self._draw_row(image, index)
        return image

    def _draw_row(self, image: Image.Image, index: int) -> None:
        """Draws a row's name and count over its bar, and its time at the end."""
        style = self.style
        bold = style.pen("bold")
        box = self._slots[index].inset(style.px(_AIR), style.px(_AIR))
        times = [row.time for row in self._rows]
        tallest = min(style.text(_TIME), box.height * 4 // 5)
        size = bold.fit(times, round(box.width * _TIME_SHARE), tallest)
        bold.write(image, times[index], box, size, style.theme.text, RIGHT)
        widest = max(bold.width(time, size) for time in times)
        plot = box._replace(width=box.width - widest - 2 * style.px(_GAP))
        size = self._text_size(plot)
        line = plot._replace(height=min(line_height(size), plot.height // 2))
        row = self._rows[index]
        bold.write(image, row.label, line, size, style.theme.text)
        count = line.after(bold.width(row.label, size) + style.px(_GAP))
        style.pen().write(image, row.boards, count, size, style.theme.text)
        self._draw_bar(image, index, plot.below(line.height), size)

    def _text_size(self, plot: Box) -> int:
        """The one size at which every row's name and count fit on a line."""
        style = self.style
        lines = [row.label + row.boards for row in self._rows]
        tallest = min(style.text(_TEXT), plot.height * 9 // 20)
        return style.pen("bold").fit(lines, plot.width - style.px(_GAP), tallest)

    def _draw_bar(self, image: Image.Image, index: int, track: Box, size: int) -> None:
        """Draws a bar with its comparison beside it, or on it if there is more room there."""
        style = self.style
        pen = style.pen()
        bar = self._bars[index]
        longest = max(each.value for each in self._bars)
        length = max(round(track.width * bar.value / longest), style.px(_SLIVER))
        filled = track._replace(width=length if bar.value else 0)
        colour = getattr(style.theme, bar.role)
        image.paste(colour, filled.corners)
        text = self._rows[index].comparison
        gap = style.px(_GAP / 2)
        beside = track.after(filled.width + gap)
        if beside.width >= min(pen.width(text, size), filled.width):
            pen.write(image, text, beside, size, colour)
        else:
            pen.write(image, text, filled.inset(gap, 0), size, style.theme.background, RIGHT)


def _rows(words: Words, bars: Sequence[Bar]) -> list[_Row]:
    above = [0, *(bar.value for bar in bars[:-1])]
    return [
        _Row(
            bar.label,
            words.briefly_counted("tested", bar.value),
            _comparison(words, bar.value, before),
            words.lasting(bar.value),
        )
        for bar, before in zip(bars, above, strict=True)
    ]


def _comparison(words: Words, value: int, above: int) -> str:
    """Says how a number compares with the one above it. Nothing compares with 0."""
    if not (value and above):
        return ""
    if value == above:
        return words.say("effort_same")
    ratio = max(value, above) / min(value, above)
    times = words.tenths(ratio) if ratio < 10 else words.brief(round(ratio))
    if times == "1":
        return words.say("effort_close")
    return words.say("effort_fewer" if value < above else "effort_more", times=times)


_LEAST_SIDE = 360
# The pruning methods walk every step, so they are left out past these.
_LARGEST_RIVAL = 11
_FURTHEST_SOLUTION = 10_000
_FURTHEST_STEP = 1_000_000


class ChartBuilder(SceneBuilder):
    """A local search places no queens to compare, so its chart is the plot of its run."""

    def film(self, profile: Timed) -> Scene[int] | Scene[SearchView]:
        """The boards to test, and the time that they take, one row at a time."""
        style = _checked(wide_style(self.options, self.n, profile.surface))
        if local_run := self.clip.local_run:
            return descent(style, self.clip, local_run, self.words.say(self._method))
        heading = self.words.say("effort_title", board=self.words.board(self._final.given))
        rows = self._tested
        stage = EffortStage(titled(style, heading), rows, self._note("effort_attempts"))
        counts = range(1, len(rows) + 1)
        return Scene([Shot(count, caption=Caption(heading)) for count in counts], stage)

    def picture(self, profile: Single) -> Scene[int] | Scene[SearchView]:
        style = _checked(figure_style(self.options, self.n, profile.surface))
        if local_run := self.clip.local_run:
            return descent(style, self.clip, local_run, self.words.say(self._method))
        stage = ChartStage(titled(style, self._heading), self._bars, self._note("chart_scale"))
        return Scene([Shot(len(self._bars), caption=Caption(self._heading))], stage)

    @property
    def boards_tested(self) -> list[int]:
        """The number in each row of the film."""
        return [row.value for row in self._tested]

    def _note(self, phrase: str) -> str:
        """A phrase, after how far the searches go if they stop early."""
        words = self.words
        until = self.options.until
        if not until.number:
            return words.say(phrase)
        extent = words.say(f"chart_{until.kind}", number=words.number(until.number))
        return extent + words.say(phrase)

    @cached_property
    def _final(self) -> Position:
        for method in self.options.methods or ():
            if method not in TREE_METHODS:
                raise InputError(
                    Message(
                        "A chart compares the queens that searches place, and {method} only "
                        "moves them. Leave it out of {option.methods}, or show a race.",
                        method=method,
                    )
                )
        final = self.timeline.find(self.options.until)
        if self.options.until == END and not (final.is_exhausted() or final.sets_boards):
            raise InputError(
                Message(
                    "A chart compares whole searches, and this trace stops early. "
                    "Record it to its end, or add {option.until}."
                )
            )
        return final

    @property
    def _method(self) -> str:
        """The phrase that names who made the trace."""
        trace = self.timeline.trace
        return str(trace.method) if is_ours(trace) else "this_trace"

    @property
    def _heading(self) -> str:
        words = self.words
        return words.say(
            "chart_title",
            board=words.board(self._final.given),
            boards=words.counted("boards", self._bars[0].value),
            method=words.say(self._method),
            placed=words.counted("queens", self._final.placements),
        )

    @cached_property
    def _bars(self) -> list[Bar]:
        say = self.words.say
        work = [
            Bar(say("chart_places", method=say(name)), final.placements, "safe")
            for name, final in self._finals.items()
        ]
        found = "solutions" if self.options.until == END else "chart_found"
        return [*self._blind(), *work, Bar(say(found), self._final.solutions, "solution")]

    @cached_property
    def _tested(self) -> list[Bar]:
        say = self.words.say
        work = [
            Bar(say("effort_method", method=say(name)), final.attempts, "safe")
            for name, final in self._finals.items()
        ]
        return [*self._blind(), *work]

    def _blind(self) -> list[Bar]:
        """A bar for each way to try every board."""
        say = self.words.say
        final = self._final
        left = len(final.by_depth)
        return [
            Bar(say("chart_any"), comb(self.n**2 - len(final.given), left), "muted"),
            Bar(say("chart_rows"), self.n**left, "muted"),
            Bar(say("chart_permutations"), factorial(left), "muted"),
        ]

    @cached_property
    def _finals(self) -> dict[str, Position]:
        """Where each of our methods ends on the same puzzle, and then another solver's trace."""
        final = self._final
        found = {self._method: final}
        rivals = self._rivals()
        for method in watcher.get().track(rivals, len(rivals), "Comparing"):
            if method not in found:
                trace = self.searches.search(self.n, method, final.given)
                timeline = self.searches.timeline(trace, final.skips)
                found[method] = timeline.reach(bounds(self.options.until))
        return {name: found[name] for name in (*METHODS, "this_trace") if name in found}

    def _rivals(self) -> Sequence[str]:
        """The methods that were asked for, without those that would take too long."""
        until = self.options.until
        final = self._final
        methods = TREE_METHODS if self.options.methods is None else self.options.methods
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
        is_in_reach = is_quick(self.n, len(final.given))
        return [method for method in methods if is_in_reach and method == "backtracking"]


def _checked(style: Style) -> Style:
    """The look, unless it is too small for a chart."""
    if min(style.size) < _LEAST_SIDE:
        raise InputError(
            Message("A chart needs a {option.size} of at least {px} px a side.", px=_LEAST_SIDE)
        )
    return style


class ChartStage(PageStage[int]):
    """Its subject is how many of the bars are shown."""

    def __init__(self, style: Style, bars: Sequence[Bar], note: str) -> None:
        super().__init__(style)
        self._bars = bars
        self._note = note

    def own_panels(self) -> list[Panel[Shot[int]]]:
        return [
            PaintedPanel(self.style, self.area, self._paint, subject_of, describe=self._describe)
        ]

    def _describe(self, shown: int) -> str:
        words = self.style.words
        bars = (
            tell(words, "bar", label=bar.label, value=words.number(bar.value))
            for bar in self._bars[:shown]
        )
        return joined(*bars, closed(words, self._note))

    def _paint(self, shown: int) -> Image.Image:
        return draw_chart(self.style, self.area.size, self._bars, shown, self._note)
