"""The table of formats. It loads no writer, so that the help can list them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from queens_render.errors import Message
from queens_render.film.profile import OutputProfile, Paged, Single, Surface, Tabled, Timed
from queens_render.lazy import Later
from queens_render.options import BUDGETS, PACE, STYLE, Names, names

if TYPE_CHECKING:
    from queens_render.film.movie import Movie


FOLDER = "DIR/"
MAX_FILES = 20_000  # in a folder
SLIDE_FRAMES = 1_000  # the most that Google Slides is reported to take in a GIF
_MAX_ROWS = 100_000_000  # as many as a trace has events
_A4 = 842  # a page's long side, in points
_A2 = 1684


class Format(NamedTuple):
    """How one kind of file is made. `advice` is told its size in bytes, unless it is a dry run."""

    profile: OutputProfile
    write: Callable[[Path, "Movie"], None]
    takes: Names  # the options that have an effect on it
    unit: str = "frame"
    most: int | None = None  # of its unit
    length: Callable[["Movie"], int | None] = lambda movie: movie.tally.frames
    advice: Callable[[Path, "Movie", int | None], Iterable[str | Message]] = lambda *_: ()
    remark: Callable[[Path, "Movie"], str] = lambda *_: ""  # ends its summary
    size: Callable[["Movie"], tuple[int, int] | None] = lambda movie: movie.size
    counts_steps: bool = True
    stem: str = ""  # of the files, if it is a folder

    @property
    def draws(self) -> bool:
        return "size" in self.takes

    @property
    def has_length(self) -> bool:
        """Whether it lasts a time, as a film or its subtitles do."""
        return "duration" in self.takes

    @property
    def has_voice(self) -> bool:
        """Whether it has the voice, or at least its times."""
        return "voice" in self.takes

    @property
    def is_video(self) -> bool:
        return self.draws and self.has_length and self.has_voice


Formats = Mapping[str, Format]  # by suffix

_SLIDE = Surface(("counters", "caption"), (640, 800), (1280, 720), footer="step_number")
_SCREEN = Surface(("counters", "caption", "tree"), footer="step_number")
_VIDEO = Timed(replace(_SCREEN, footer="progress", has_even_sides=True), is_video=True)
_DECK = Paged(_SCREEN)
_GIF = Timed(
    replace(_SLIDE, footer="progress"),
    rate=Fraction(100),
    shortest=2,  # browsers slow a delay of 1 to 10
    longest=65_535,
    usual_frames=SLIDE_FRAMES,
)
_CLEAR = STYLE | names("transparent")

_video = partial(
    Format,
    _VIDEO,
    takes=PACE | STYLE | names("voice draft"),
    length=lambda movie: movie.tally.ticks,
    advice=Later("writers.video:advice"),
)
_subtitles = partial(
    Format,
    _VIDEO,
    takes=PACE | names("lang notation code panels voice"),
    unit="cue",
    counts_steps=False,
    length=Later("writers.subtitles:count"),
    advice=Later("writers.subtitles:youtube_advice"),
)
_deck = partial(Format, _DECK, takes=STYLE | names("max_frames"), most=2_000)
_picture = partial(Format, Single(_SLIDE), takes=STYLE, length=lambda _: None, counts_steps=False)

FILMS = {
    ".gif": Format(
        _GIF,
        Later("writers.gif:write"),
        STYLE | BUDGETS | names("speed duration hold loop"),
        most=200_000,
        advice=Later("writers.gif:advice"),
    ),
    ".mp4": _video(Later("writers.video:write_mp4")),
    ".webm": _video(Later("writers.video:write_webm")),
    ".pdf": _deck(Later("writers.pdf:write"), unit="page"),
    ".pptx": _deck(Later("writers.pptx:write"), unit="slide"),
    ".srt": _subtitles(Later("writers.subtitles:write_srt")),
    ".vtt": _subtitles(Later("writers.subtitles:write_vtt")),
    ".csv": Format(Tabled(), Later("writers.text:write_csv"), names("notation"), "row", _MAX_ROWS),
    FOLDER: Format(
        Paged(_SLIDE),
        partial(Later("writers.images:write_sequence"), "frame-"),
        _CLEAR | names("max_frames"),
        "file",
        MAX_FILES,
        advice=partial(Later("writers.images:advice_for_latex"), "frame-"),
        remark=partial(Later("writers.images:latex_line"), "frame-"),
        stem="frame-",
    ),
}
PICTURES = {
    ".png": _picture(Later("writers.images:write_png"), takes=_CLEAR),
    ".jpg": _picture(Later("writers.images:write_jpeg")),
    ".jpeg": _picture(Later("writers.images:write_jpeg")),
    ".webp": _picture(Later("writers.images:write_webp"), takes=_CLEAR),
    ".pdf": _picture(Later("writers.pdf:write")),
}

ON_A4 = PICTURES[".pdf"]._replace(profile=Single(replace(_SLIDE, size=(1654, 2339)), paper=_A4))
ON_A2 = PICTURES[".pdf"]._replace(profile=Single(replace(_SLIDE, size=(4961, 7016)), paper=_A2))
SOLUTIONS = Format(
    Paged(Surface(size=(1080, 1080))),
    partial(Later("writers.images:write_sequence"), "solution-"),
    _CLEAR,
    "picture",
    MAX_FILES,
    advice=partial(Later("writers.images:leftovers"), "solution-"),
    counts_steps=False,
    stem="solution-",
)

MOVING = {name: each for name, each in FILMS.items() if each.draws and each.has_length}
LECTURES = {  # whatever can carry words, and the decks that are one file
    name: each
    for name, each in FILMS.items()
    if each.has_voice or (isinstance(each.profile, Paged) and not each.stem)
}
LECTURES[".png"] = _deck(
    Later("writers.images:write_storyboard"),
    unit="picture",
    most=200,
    size=Later("writers.images:storyboard_size"),
)
_notes = partial(Format, _VIDEO, length=lambda _: None, counts_steps=False, size=lambda _: None)
LECTURES[".txt"] = _notes(Later("writers.text:write_transcript"), STYLE | names("fps voice"))
LECTURES[".html"] = _notes(
    Later("writers.html:write"),
    STYLE | names("fps voice"),
    advice=Later("writers.html:advice"),
)
RACES = {name: each for name, each in FILMS.items() if each.profile != Tabled()}
FORMAT_OPTIONS = frozenset[str]().union(*(each.takes for each in FILMS.values()))
