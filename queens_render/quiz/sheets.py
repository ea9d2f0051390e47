"""Writes a quiz as sheets to photocopy, and its key. Lengths are in millimetres."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from math import ceil
from pathlib import Path

from fpdf import FPDF
from PIL import Image

from queens_render.draw.sprites import Box
from queens_render.draw.text import CENTRE, LEFT, RIGHT, Pen, font_runs, is_in_a_font
from queens_render.quiz.pictures import BoardPicture
from queens_render.quiz.questions import Question, Quiz
from queens_render.words.arrays import Array

_PAGE = (210, 279)  # as wide as A4 and as high as US Letter, so that it fits both unscaled
_MARGIN = 15
_WIDTH = 180  # between the margins
_END = _MARGIN + _WIDTH
_TOP = 11
_BOTTOM = 268
_GAP = 4

# The sizes of text.
_TITLE = 5.2
_HEADING = 4.4
_BODY = 3.6
_SMALL = 2.8
_LEADING = 1.4

_BOARD = 58  # a question's own
_WORKING_ACROSS = 4  # boards in a row
_KEY_ACROSS = 5
_WRITING = 10  # the height of a line to write on
_CELL = 7
_ARRAY = _CELL + (_BODY + _SMALL) * _LEADING + 1  # with its name and its indices
_NUMBERS = 16  # the width of the versions' column in the table of answers
_PADDING = 1.2  # in a cell of that table
_PIXELS = 20  # to a millimetre, for the pen that breaks lines
_POINTS = 72 / 25.4
_EM = 160  # the size in pixels of text that is drawn as a picture

_Lines = list[tuple[str, float]]  # each with its size


def write_sheets(path: Path, quiz: Quiz) -> None:
    paper = _Paper(quiz, quiz.title, asks_name=True)
    for number, version in enumerate(quiz.versions, 1):
        paper.begin_section(quiz.words.say("sheet_version", number=number))
        for place, question in enumerate(version, 1):
            _ask(paper, f"{place}. {question.name}", question)
        if paper.pdf.page % 2:  # or the next version would be on the back of this one
            paper.add_page()
            hint = _wrap(quiz.words.say("sheet_working"), _WIDTH, _SMALL)
            paper.write_lines(hint, _MARGIN, paper.reserve(_height(hint)))
    path.write_bytes(paper.pdf.output())


def write_key(path: Path, quiz: Quiz) -> None:
    paper = _Paper(quiz, quiz.words.say("sheet_key", title=quiz.title), asks_name=False)
    paper.begin_section(quiz.words.say("sheet_answers"))
    _table_of_answers(paper, quiz)
    for number, version in enumerate(quiz.versions, 1):
        paper.begin_section(quiz.words.say("sheet_version", number=number))
        for place, question in enumerate(version, 1):
            _answer(paper, f"{place}. {question.name}", question)
    path.write_bytes(paper.pdf.output())


def _table_of_answers(paper: "_Paper", quiz: Quiz) -> None:
    """A row for each version and a column for each question, headed anew on every page."""
    names = [[f"{place}. {each.name}"] for place, each in enumerate(quiz.versions[0], 1)]
    answers = [list(map(_in_brief, version)) for version in quiz.versions]
    # By the root, so that a long answer wraps and does not squeeze the short ones.
    shares = [
        max(Pen().width(text, _PIXELS) for cell in column for text in cell) ** 0.5
        for column in zip(names, *answers, strict=True)
    ]
    widths = [_NUMBERS, *((_WIDTH - _NUMBERS) * share / sum(shares) for share in shares)]

    def wrapped(cells: list[list[str]]) -> list[_Lines]:
        return [
            [line for text in cell for line in _wrap(text, width - 2 * _PADDING, _SMALL)]
            for cell, width in zip(cells, widths, strict=True)
        ]

    head = wrapped([[quiz.words.say("sheet_number")], *names])
    paper.row(head, widths)
    for number, cells in enumerate(answers, 1):
        row = wrapped([[str(number)], *cells])
        if not paper.has_room(_row_height(row)):
            paper.add_page()
            paper.row(head, widths)
        paper.row(row, widths)


def _in_brief(question: Question) -> list[str]:
    return [question.answer_text, *(f"• {proof}" for proof in question.proofs)]


def _ask(paper: "_Paper", heading: str, question: Question) -> None:
    """The board beside its prompt, over any lines, arrays and spare boards to fill in."""
    blanks = question.blanks
    left = _MARGIN + _BOARD + _GAP
    lines = _wrap(heading, _END - left, _HEADING) + _wrap(question.prompt, _END - left, _BODY)
    if blanks.prompt:
        lines += _wrap(blanks.prompt, _END - left, _BODY)
    upper = max(_BOARD, _height(lines))
    spare = [question.picture] * blanks.boards
    hint = _wrap(paper.words.say("sheet_working"), _WIDTH, _SMALL) if spare else []
    answers = _WRITING * len(blanks.lines) + _ARRAY * len(blanks.arrays)
    working = _height(hint) + _grid_height(spare, _WORKING_ACROSS)
    top = paper.reserve(upper + answers + working)
    paper.board(question.picture, _MARGIN, top, _BOARD)
    paper.write_lines(lines, left, top)
    y = top + upper
    for label in blanks.lines:
        paper.blank(label, y)
        y += _WRITING
    for array in blanks.arrays:
        paper.array(array, y)
        y += _ARRAY
    paper.grid(spare, paper.write_lines(hint, _MARGIN, y), _WORKING_ACROSS)


def _answer(paper: "_Paper", heading: str, question: Question) -> None:
    """The answer and its explanation beside one board, or above several."""
    pictures = question.key_pictures or (question.picture,)
    is_beside = len(pictures) == 1
    left = _MARGIN + _WIDTH / _KEY_ACROSS + _GAP if is_beside else _MARGIN
    lines = _wrap(heading, _END - left, _HEADING)
    lines += _wrap(question.answer_text, _END - left, _HEADING)
    lines += _wrap(question.explanation, _END - left, _BODY)
    down = 0 if is_beside else _height(lines) + 1
    top = paper.reserve(max(_height(lines), down + _grid_height(pictures, _KEY_ACROSS)))
    paper.write_lines(lines, left, top)
    paper.grid(pictures, top + down, _KEY_ACROSS)


def _wrap(text: str, width: float, size: float) -> _Lines:
    """Our pen breaks the lines, since it knows where Chinese may break."""
    lines = Pen().wrap(" ".join(text.split()), int(width * _PIXELS), round(size * _PIXELS))
    return [(line, size) for line in lines]


def _height(lines: _Lines) -> float:
    return _LEADING * sum(size for _, size in lines)


def _row_height(cells: Sequence[_Lines]) -> float:
    return max(map(_height, cells)) + _PADDING


def _grid_height(pictures: Sequence[BoardPicture], across: int) -> float:
    return ceil(len(pictures) / across) * _WIDTH / across


class _Paper:
    """Pages that are filled from the top, each headed by the title and the section."""

    def __init__(self, quiz: Quiz, title: str, asks_name: bool) -> None:
        self.words = quiz.words
        self.pdf = FPDF(format=_PAGE)
        self.pdf.set_creation_date(datetime.fromtimestamp(0, UTC))  # for the same bytes every run
        self.pdf.alias_nb_pages("")  # or "{nb}" in a title would become the number of pages
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title(title)
        self.pdf.set_lang(quiz.words.lang)
        self._title = title
        self._section = ""
        self._asks_name = asks_name
        self._y = 0.0

    def begin_section(self, name: str) -> None:
        self._section = name
        self.add_page()
        self.pdf.start_section(name)

    def add_page(self) -> None:
        """Every page says whose it is, since sheets come apart."""
        self.pdf.add_page()
        self.write(self._section, _END, _TOP + _TITLE, _TITLE, RIGHT)
        self._y = self.write_lines(_wrap(self._title, _WIDTH - 50, _TITLE), _MARGIN, _TOP)
        if self._asks_name:
            self.blank(self.words.say("sheet_name"), self._y)
            self._y += _WRITING
        self._y += _GAP

    def has_room(self, height: float) -> bool:
        return self._y + height <= _BOTTOM

    def reserve(self, height: float) -> float:
        """The top of a space of that height, on a new page if this one has too little left."""
        if not self.has_room(height):
            self.add_page()
        top = self._y
        self._y += height + _GAP
        return top

    def write(
        self, text: str, x: float, baseline: float, size: float, align: float = LEFT
    ) -> float:
        """Writes one line, and returns where it ends."""
        x -= align * Pen().width(text, round(size * _PIXELS)) / _PIXELS
        for has_font, signs in groupby(text, is_in_a_font):
            write = self._write_letters if has_font else self._draw_signs
            x = write("".join(signs), x, baseline, size)
        return x

    def _draw_signs(self, text: str, x: float, baseline: float, size: float) -> float:
        """What no font has, as our pen draws it: a queen, or else a box."""
        box = Box(0, 0, max(1, Pen().width(text, _EM)), round(_LEADING * _EM))
        label = Pen().label(text, box, _EM, (0, 0, 0))
        image = Image.new("RGB", (box.width, box.height), "white")
        label.draw(image, 0, 0)
        _, rise, _ = label.start()
        scale = size / _EM
        self.pdf.image(image, x, baseline - rise * scale, box.width * scale, alt_text=text)
        return x + box.width * scale

    def _write_letters(self, text: str, x: float, baseline: float, size: float) -> float:
        for run, font in font_runs(text, round(size * _PIXELS), "plain", None):
            file = Path(str(font.path))
            if file.stem.lower() not in self.pdf.fonts:  # the Chinese font takes seconds to load
                self.pdf.add_font(file.stem, fname=file, collection_font_number=font.index)
            self.pdf.set_font(file.stem, size=size * _POINTS)
            self.pdf.text(x, baseline, run)
            x += self.pdf.get_string_width(run)
        return x

    def write_lines(self, lines: _Lines, x: float, y: float) -> float:
        """Writes lines downwards, and returns where they end."""
        for text, size in lines:
            self.write(text, x, y + size, size)
            y += size * _LEADING
        return y

    def row(self, cells: Sequence[_Lines], widths: Sequence[float]) -> None:
        """The next row of a table."""
        x, height = float(_MARGIN), _row_height(cells)
        for lines, width in zip(cells, widths, strict=True):
            self.pdf.rect(x, self._y, width, height)
            self.write_lines(lines, x + _PADDING, self._y + _PADDING / 2)
            x += width
        self._y += height

    def blank(self, label: str, y: float) -> None:
        """A label, and a line to write on from there to the margin."""
        baseline = y + _WRITING - 3
        start = self.write(label, _MARGIN, baseline, _BODY) + 2
        self.pdf.line(start, baseline + 0.5, _END, baseline + 0.5)

    def array(self, array: Array, y: float) -> None:
        """An array's name, and its empty cells over their indices."""
        y = self.write_lines([(array.name, _BODY)], _MARGIN, y)
        width = min(1.5 * _CELL, _WIDTH / len(array.indices))
        for place, index in enumerate(array.indices):
            x = _MARGIN + place * width
            self.pdf.rect(x, y, width, _CELL)
            self.write(index, x + width / 2, y + _CELL + 1.1 * _SMALL, _SMALL, CENTRE)

    def board(self, picture: BoardPicture, x: float, y: float, side: float) -> None:
        image = picture.image()  # the library stores equal pictures once
        self.pdf.image(image, x, y, side, side, alt_text=picture.alt, keep_aspect_ratio=True)

    def grid(self, pictures: Sequence[BoardPicture], y: float, across: int) -> None:
        side = _WIDTH / across
        for place, picture in enumerate(pictures):
            row, col = divmod(place, across)
            self.board(picture, _MARGIN + col * side, y + row * side, side - 1)
