"""The cards that show the program at work: its listing, lit line by line, and its call stack."""

from collections.abc import Iterator
from functools import cache, lru_cache

from queens_render.draw.marks import Fill, Mark, Tile
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style, colour_listing
from queens_render.draw.text import CENTRE, RIGHT, Pen, largest_size, line_height
from queens_render.errors import Message
from queens_render.scenes.steps.card import LEAVE_IT_OUT, Card, Refusal
from queens_render.scenes.steps.view import (
    SearchShot,
    SearchView,
    StackFrame,
    deciding_line,
    event_shown,
    lines_run,
    live_calls,
)
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import as_sentence, describe, join_list, join_sentences
from queens_render.words.listings import Program, listing
from queens_render.words.own_code import Listing

_LARGEST_CODE = 38
_NUMBERED = "00 "  # as wide as a line's number and the space after it

_LARGEST_STACK = 32
_STACK_PITCH = 1.65  # the least height of a call's row, in text sizes
_LEAST_STACK_ROWS = 4
_CALL_STATES = ("waits", "runs", "called", "returns")


def listing_of(style: Style, clip: Clip) -> Listing:
    """Return the listing to show: the user's, or ours for this search."""
    if isinstance(style.code, Listing):
        return style.code
    final = clip.final
    shows_arrays = "arrays" in style.panels and not style.has_short_code
    program = Program(style.code, str(clip.method), bool(final.given), final.skips, shows_arrays)
    return listing(style.words, program)


@lru_cache(maxsize=16)  # a layout asks many times
def _listing_width(code: Listing, pen: Pen, size: int) -> int:
    return max(pen.width(_NUMBERED + line.text, size) for line in code.lines)


def code_objection(clip: Clip) -> str | None:
    """Return why our code does not describe this trace, or None if it does."""
    if clip.keeps_its_method:
        return None
    if clip.known_method:
        return f"this trace names {clip.method}, but makes other moves"
    return 'this trace names no method of ours, as "method": "backtracking" in its header would'


class CodePanel(Card):
    """The card that shows the solver's code and lights the lines that each step runs."""

    key = "code"
    heading = "code"
    stretch = 2

    @classmethod
    def refusal(cls, clip: Clip, code: str | Listing) -> Refusal | None:
        if not isinstance(code, Listing):
            reason = code_objection(clip)
            cure = Message("{cure}, and leave out {option.code}", cure=LEAVE_IT_OUT)
        elif code.is_still:  # with no line lit, it claims nothing about the search
            return None
        else:
            reason = cls._objection_to_tags(clip)
            cure = Message("Remove the tags from {file}, to show it unlit", file=code.title)
        return Refusal(reason, cure) if reason else None

    @staticmethod
    def _objection_to_tags(clip: Clip) -> str | None:
        """Return why the tagged lines of a user's listing cannot be lit, or None if they can."""
        return code_objection(clip)

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        code = listing_of(style, clip)
        if _listing_width(code, style.pen("code"), style.smallest) > width:
            return None
        return len(code.lines) * line_height(style.smallest)

    def title(self) -> str:
        return self._listing.title or super().title()

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        self._listing = listing_of(style, clip)
        self._coloured = colour_listing(self._listing)
        super().__init__(style, clip, box)
        inner = self.inner
        lines = self._listing.lines
        tallest = max(style.smallest, int(inner.height // len(lines) / 1.3))
        texts = [_NUMBERED + text for _, text in lines]
        self._text_size = style.pen("code").fit(
            texts, inner.width, min(style.text(_LARGEST_CODE), tallest)
        )
        pitch = min(inner.height // len(lines), 2 * self._text_size)
        top = inner.y + (inner.height - pitch * len(lines)) // 3
        self.lines = [
            (roles, text, Box(inner.x, top + index * pitch, inner.width, pitch))
            for index, (roles, text) in enumerate(lines)
        ]
        self._line = cache(self._line_tile)

    def _line_tile(self, index: int, is_lit: bool, decides: bool) -> Tile:
        """One line, numbered and in colour. The light is strongest if it decides the step."""
        style = self.style
        theme = self.theme
        roles, code, place = self.lines[index]
        margin = style.px(12)
        whole = place.inset(-margin, 0)
        marks: list[Mark] = []
        if is_lit:
            ground = theme.highlight if decides else theme.glow
            marks.append(Fill(whole.at_origin, ground, style.px(8)))
        if decides:  # a bar still shows on a photocopy
            marks.append(Fill(Box(0, 0, style.px(6), whole.height), theme.text))
        pen = style.pen("code")
        size = self._text_size
        box = whole.at_origin.inset(margin, 0)
        number = box._replace(width=pen.width(_NUMBERED.strip(), size))
        small = max(style.smallest, size * 5 // 6)
        marks.append(pen.label(str(index + 1), number, small, theme.muted, RIGHT))
        before = _NUMBERED
        for text, role in self._coloured[index]:
            room = box.moved(pen.width(before, size), 0)  # as wide, so that nothing shrinks
            marks.append(pen.label(text, room, size, getattr(theme, role)))
            before += text
        names = tuple(f"code {each}" for each in (index + 1, *roles))
        name = describe(self.words, "the_line", number=index + 1, text=code.strip())
        return Tile(whole, tuple(marks), names, name)

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        yield self.whole(shot)._replace(code=self._listing)
        lit = self._lit_lines(shot)
        for index in range(len(self.lines)):
            yield self._line(index, index in lit, lit.get(index, False))
        if values := "  ".join(self._values(shot)):
            size = min(self._text_size, self.style.text(30))
            yield self.text(values, self.corner, size, self.theme.text, RIGHT, "code")

    def describe(self, shot: SearchShot) -> str:
        words = self.words
        lit = self._lit_lines(shot)
        sentences = [] if lit else [describe(words, "code_unlit")]
        if len(lit) > 1:
            numbers = join_list(words, (str(index + 1) for index in lit))
            sentences.append(describe(words, "code_run", numbers=numbers))
        for index in [index for index in lit if lit[index]] or list(lit)[-1:]:
            text = self._listing.lines[index].text.strip()
            sentences.append(
                as_sentence(words, describe(words, "code_lit", number=index + 1, text=text))
            )
        if values := self._values(shot):
            sentences.append(describe(words, "code_values", values=join_list(words, values)))
        return join_sentences(*sentences)

    def _is_running(self, shot: SearchShot) -> bool:
        """Return whether the shot shows any code being run."""
        view = shot.subject
        if shot.phrase and shot.phrase.pointers and not view.step:
            return False  # nothing has run yet, so the only light is the pointer's
        is_still = self._listing.is_still or view.is_fast
        return not is_still and bool(event_shown(self.clip, shot))

    def _lit_lines(self, shot: SearchShot) -> dict[int, bool]:
        """Return the index of each lit line, and whether it decides the step."""
        if not self._is_running(shot):
            return {}
        lit, deciding = self._lines_run(shot.subject)
        return {
            index: deciding in line.roles
            for index, line in enumerate(self._listing.lines)
            if any(role in lit for role in line.roles)
        }

    def _lines_run(self, view: SearchView) -> tuple[tuple[str, ...], str]:
        """Return the names of the lines to light, and of the one that decides the step."""
        if view.line:
            return (view.line,), view.line
        at = self.clip.at(view.step)
        return lines_run(at), deciding_line(at)

    def _values(self, shot: SearchShot) -> list[str]:
        """Return the innermost call's variables, such as "row = 2", if this card shows them."""
        if "stack" in self.style.panels or not self._is_running(shot):
            return []
        view = shot.subject
        at = self.clip.at(view.step)
        if not at.step:
            return []
        words = self.words
        deciding = view._replace(line=view.line or deciding_line(at))
        line, place, _ = live_calls(self.clip, shot._replace(subject=deciding))[-1]
        values = [words.label(each) for each in (line, place) if each]
        return list(map(" = ".join, zip(words.variables, values, strict=False)))


def _call_state(style: Style, state: str, line: int | None) -> str:
    """Return what a call is doing, with the line where it waits if the listing names one."""
    is_uncited = state == "waits" and not line
    return style.words.say("call_waits_uncited" if is_uncited else f"call_{state}", line=line)


def _stack_columns(style: Style, size: int) -> tuple[int, int, int]:
    """Return the widths of a frame's call, its loop variable and its state."""
    line, place = style.words.variables
    code = style.pen("code")
    digits = "0" * len(str(style.n + 1))
    cited = style.code.number_of("call") if isinstance(style.code, Listing) else 8
    states = (_call_state(style, state, cited) for state in _CALL_STATES)
    state = max(style.pen().width(text, style.smallest) for text in states)
    return (
        code.width(f"{style.words.own.function}({line} = {digits}) ", size),
        code.width(f"{place} = {digits} ", size),
        state,
    )


def _spare_width(style: Style, size: int, width: int) -> int:
    """Return what a frame leaves of a width at a text size, which is negative if it overflows."""
    return width - sum(_stack_columns(style, size)) - style.px(28)


class StackPanel(Card):
    """The card that lists the live recursive calls, from the outermost down."""

    key = "stack"
    heading = "stack"
    stretch = 5

    @staticmethod
    def objection(clip: Clip) -> str | None:
        return code_objection(clip)

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        rows = min(len(clip.final.by_depth) + 1, _LEAST_STACK_ROWS)
        size = style.smallest
        return rows * round(_STACK_PITCH * size) if _spare_width(style, size, width) >= 0 else None

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, clip, box)
        inner = self.inner
        deepest = len(clip.final.by_depth) + 1

        def fits(size: int) -> bool:
            is_low = deepest * round(_STACK_PITCH * size) <= inner.height
            return is_low and _spare_width(style, size, inner.width) >= deepest * style.px(12)

        size = largest_size(style.smallest, style.text(_LARGEST_STACK), fits)
        self._text_size = size
        count = min(deepest, inner.height // round(_STACK_PITCH * size))
        pitch = min(inner.height // count, round(2.2 * size))
        self._indent = min(style.px(24), _spare_width(style, size, inner.width) // count)
        self.rows = [
            Box(inner.x, inner.y + index * pitch, inner.width, pitch - style.px(5))
            for index in range(count)
        ]
        self._call_line = listing_of(style, clip).number_of("call")
        self._frame = lru_cache(maxsize=512)(lambda *frame: tuple(self._frame_marks(*frame)))

    def _calls_by_row(self, shot: SearchShot) -> tuple[dict[int, StackFrame], int]:
        """Return the calls that have a row, by its index, and how many are folded into row 1."""
        calls = live_calls(self.clip, shot)
        if len(calls) <= len(self.rows):
            return dict(enumerate(calls)), 0
        folded = len(calls) - len(self.rows) + 1
        return {0: calls[0]} | dict(enumerate(calls[1 + folded :], 2)), folded

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        """The items are the calls that have a row of their own, numbered from the first call."""
        yield self.whole(shot)
        calls, folded = self._calls_by_row(shot)
        if folded:
            more = self.words.counted("more_calls", folded)
            yield self.text(more, self.rows[1], self.style.smallest, self.theme.muted, CENTRE)
        is_lit = not shot.subject.is_fast  # or the light would flicker
        for index, call in calls.items():
            yield Tile(self.rows[index], self._frame(index, call, is_lit and call.state != "waits"))
            number = index + folded if index and folded else index + 1
            name = describe(self.words, "the_call", call=self.words.call(call.line))
            yield Tile(self.rows[index].after(index * self._indent), (), (f"item {number}",), name)

    def describe(self, shot: SearchShot) -> str:
        words = self.words
        calls, folded = self._calls_by_row(shot)
        texts = [self._describe_call(call) for call in calls.values()]
        if folded:
            texts.insert(1, words.counted("more_calls", folded))
        return describe(words, "stack" if texts else "stack_empty", calls=join_list(words, texts))

    def _describe_call(self, call: StackFrame) -> str:
        words = self.words
        text = words.call(call.line)
        if call.place:
            value = f"{words.variables[1]} = {words.label(call.place)}"
            text = describe(words, "call_with", call=text, value=value)
        return f"{text} ({_call_state(self.style, call.state, self._call_line)})"

    def _frame_marks(self, index: int, call: StackFrame, is_lit: bool) -> Iterator[Mark]:
        """The frame of one call, indented for row `index` of the card."""
        style = self.style
        theme = self.theme
        words = self.words
        size = self._text_size
        box = self.rows[index].at_origin.after(index * self._indent)
        line = style.px(2)
        yield Fill(box, theme.text if is_lit else theme.faint, style.px(8))
        ground = theme.highlight if is_lit else theme.background
        yield Fill(box.inset(line, line), ground, style.px(6))
        line_name, place_name = words.variables
        box = box.inset(style.px(14), 0)
        pen = style.pen("code")
        called = f"{words.own.function}({line_name} = {words.label(call.line)})"
        yield pen.label(called, box, size, theme.text)
        call_width, value_width, state_width = _stack_columns(style, size)
        if call.place:
            left = style.px(14) + call_width + (len(self.rows) - 1) * self._indent
            x = (left + box.right - state_width - value_width) // 2
            value = f"{place_name} = {words.label(call.place)}"
            ink = theme.text if is_lit else theme.safe
            yield pen.label(value, box._replace(x=x, width=value_width), size, ink)
        state = _call_state(style, call.state, self._call_line)
        ink = theme.text if is_lit else theme.muted
        yield style.pen().label(state, box, style.smallest, ink, RIGHT)
