"""The table of output formats, and the choice of one for each name that a user gives.

A row imports its writer only when it is used, so that the help loads no drawing library.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from queens_render.errors import InputError, Message, choose, option, warn
from queens_render.files import check_not_an_input, check_target, file_path, is_among
from queens_render.film.profile import OutputProfile, Paged, Single, Surface, Tabled, Timed
from queens_render.options import PANELS, Options, taken_by

if TYPE_CHECKING:
    from queens_render.film.movie import Movie

FOLDER = "DIR/"  # stands where a file's suffix would
MAX_FILES = 20_000  # in a folder

Kind = Literal[
    "animation", "video", "subtitles", "deck", "player", "folder", "table", "picture", "notes"
]


class Writer(NamedTuple):
    """The code that writes one format, and says what came out."""

    write: Callable[[Path, "Movie"], None]
    # Warnings about a file, given its size in bytes, which is None in a dry run.
    advice: Callable[[Path, "Movie", int | None], Iterable[str | Message]] = lambda *_: ()
    remark: Callable[[Path, "Movie"], str] = lambda *_: ""  # ends the file's summary
    length: Callable[["Movie"], int] = lambda movie: movie.counts.frames  # in the format's unit
    size: Callable[["Movie"], tuple[int, int]] = lambda movie: movie.size


class Format(NamedTuple):
    """One kind of file."""

    kind: Kind
    profile: OutputProfile
    writer: Callable[[], Writer]
    suffix: str
    unit: str = "frame"  # in which its summary gives its length, if it has one
    most: int | None = None  # of that unit
    stem: str = ""  # of the files in a folder

    def takes(self, option: str) -> bool:
        return option in taken_by("formats", self.kind, self.suffix)

    @property
    def draws(self) -> bool:
        return self.kind not in ("subtitles", "table")

    @property
    def plays(self) -> bool:
        """Whether it lasts a number of seconds."""
        return self.kind in ("animation", "video", "subtitles")

    def is_numbered(self, name: str) -> bool:
        """Whether a file of this name would be taken for one of a folder's pictures."""
        return bool(re.fullmatch(rf"{self.stem}\d+\.png", name))

    def files_in(self, folder: Path) -> list[Path]:
        return sorted(file for file in folder.glob("*.png") if self.is_numbered(file.name))

    def profile_for(self, options: Options) -> OutputProfile:
        """Its profile, with the frame rate and the budget that the user asks for."""
        profile = self.profile
        if isinstance(profile, Timed) and self.takes("fps"):
            profile = replace(profile, rate=options.fps, is_draft=options.draft)
        if options.max_frames and self.takes("max_frames"):
            return replace(profile, budget=options.max_frames)
        if options.max_size and self.takes("max_size"):  # it is to be thinned, never refused
            return replace(profile, budget=self.most)
        return profile


Formats = Mapping[str, Format]  # by suffix
Targets = dict[Path, Format]

# What each job can write.
FILMS: dict[str, Format] = {}
RACES: dict[str, Format] = {}
LECTURES: dict[str, Format] = {}
PICTURES: dict[str, Format] = {}
MOVING: dict[str, Format] = {}  # a figure as a film

_SLIDE = Surface(("counters", "caption"), (640, 800), (1280, 720), footer="step_number")
_SCREEN = Surface(("counters", "caption", "tree"), footer="step_number")
_VIDEO = Timed(replace(_SCREEN, footer="progress", has_even_sides=True), is_video=True)
_DECK = Paged(_SCREEN)
_PLAYER = Paged(replace(_SCREEN, panels=("counters", "caption"), sets_text=True))
_GIF = Timed(
    replace(_SLIDE, footer="progress"),
    rate=Fraction(100),
    shortest=2,  # browsers slow a delay of 1 to 10
    longest=65_535,
    usual_frames=1_000,  # the most that Google Slides is reported to take
)


def _format(
    suffix: str,
    kind: Kind,
    profile: OutputProfile,
    tables: Sequence[dict[str, Format]],
    unit: str = "frame",
    most: int | None = None,
    stem: str = "",
) -> Callable[[Callable[[], Writer]], Callable[[], Writer]]:
    """Adds a row to some tables. It decorates the function that imports the row's writer."""

    def add(writer: Callable[[], Writer]) -> Callable[[], Writer]:
        for table in tables:
            table[suffix] = Format(kind, profile, writer, suffix, unit, most, stem)
        return writer

    return add


@_format(".gif", "animation", _GIF, [FILMS, RACES, MOVING], most=200_000)
def _gif() -> Writer:
    from queens_render.writers import gif

    return Writer(gif.write, gif.advice)


@_format(".mp4", "video", _VIDEO, [FILMS, RACES, MOVING, LECTURES])
def _mp4() -> Writer:
    from queens_render.writers import video

    return Writer(video.write_mp4, video.advice, length=lambda movie: movie.counts.ticks)


@_format(".webm", "video", _VIDEO, [FILMS, RACES, MOVING, LECTURES])
def _webm() -> Writer:
    from queens_render.writers import video

    return _mp4()._replace(write=video.write_webm)


@_format(".pdf", "deck", _DECK, [FILMS, RACES, LECTURES], "page", most=2_000)
def _pdf() -> Writer:
    from queens_render.writers import pdf

    return Writer(pdf.write)


@_format(".pptx", "deck", _DECK, [FILMS, RACES, LECTURES], "slide", most=2_000)
def _pptx() -> Writer:
    from queens_render.writers import pptx

    return Writer(pptx.write)


@_format(".html", "player", _PLAYER, [FILMS, RACES], "picture", most=50_000)
def _player() -> Writer:
    from queens_render.writers import player

    return Writer(player.write)


@_format(".srt", "subtitles", _VIDEO, [FILMS, RACES, LECTURES], "cue")
def _srt() -> Writer:
    from queens_render.writers import subtitles

    return Writer(subtitles.write_srt, subtitles.youtube_advice, length=subtitles.count_cues)


@_format(".vtt", "subtitles", _VIDEO, [FILMS, RACES, LECTURES], "cue")
def _vtt() -> Writer:
    from queens_render.writers import subtitles

    return _srt()._replace(write=subtitles.write_vtt)


@_format(".csv", "table", Tabled(), [FILMS], "row", most=100_000_000)  # as a trace has events
def _csv() -> Writer:
    from queens_render.writers import text

    return Writer(text.write_csv)


@_format(FOLDER, "folder", Paged(_SLIDE), [FILMS, RACES], "file", MAX_FILES, stem="frame-")
def _frames() -> Writer:
    from queens_render.writers import images

    return Writer(
        partial(images.write_sequence, "frame-"),
        images.advice_for_latex,
        partial(images.latex_line, "frame-"),
    )


@_format(".png", "deck", _DECK, [LECTURES], "picture", most=200)
def _storyboard() -> Writer:
    from queens_render.writers import images

    return Writer(images.write_storyboard, size=images.storyboard_size)


@_format(".txt", "notes", _VIDEO, [LECTURES], unit="")
def _transcript() -> Writer:
    from queens_render.writers import text

    return Writer(text.write_transcript)


@_format(".html", "notes", _VIDEO, [LECTURES], unit="")
def _notes() -> Writer:
    from queens_render.writers import html

    return Writer(html.write, html.advice)


@_format(".png", "picture", Single(_SLIDE), [PICTURES], unit="")
def _png() -> Writer:
    from queens_render.writers import images

    return Writer(images.write_png)


@_format(".jpeg", "picture", Single(_SLIDE), [PICTURES], unit="")
@_format(".jpg", "picture", Single(_SLIDE), [PICTURES], unit="")
def _jpeg() -> Writer:
    from queens_render.writers import images

    return Writer(images.write_jpeg)


@_format(".webp", "picture", Single(_SLIDE), [PICTURES], unit="")
def _webp() -> Writer:
    from queens_render.writers import images

    return Writer(images.write_webp)


def _solutions() -> Writer:
    from queens_render.writers import images

    return Writer(partial(images.write_sequence, SOLUTIONS.stem))


def _on_paper(pixels: tuple[int, int], points: int) -> Format:
    """A PDF of one picture on a sheet whose long side has so many points."""
    return PICTURES[".pdf"]._replace(profile=Single(replace(_SLIDE, size=pixels), paper=points))


PICTURES[".pdf"] = Format("picture", Single(_SLIDE), _pdf, ".pdf", unit="")
ON_A4 = _on_paper((1654, 2339), 842)
ON_A2 = _on_paper((4961, 7016), 1684)
_SQUARE = Paged(Surface(size=(1080, 1080)))
SOLUTIONS = Format("folder", _SQUARE, _solutions, FOLDER, "picture", MAX_FILES, "solution-")


def targets_of(names: Sequence[object], formats: Formats, options: Options) -> Targets:
    """The path and format of each output. A bad one is refused before any work is spent."""
    targets: Targets = {}
    for name in names:
        path = file_path(name)
        if is_among(path, targets):
            raise InputError(f"{path} is named twice. Name each output once.")
        is_folder = FOLDER in formats and _is_folder(name, path, formats)
        targets[path] = formats[FOLDER] if is_folder else _file_format(path, formats)
    _check_options_apply(options, targets, formats)
    for path, format in targets.items():
        check_place(path, format, options.inputs)
    return targets


def check_place(path: Path, format: Format, inputs: Sequence[Path]) -> None:
    """Refuses a place that cannot take the output, or where it would replace an input."""
    files = [path]
    if format.kind == "folder":
        check_target(path, folder=True)
        files = format.files_in(path)
    for file in files:
        check_target(file)
        check_not_an_input(file, inputs)


def _is_folder(name: object, path: Path, formats: Formats) -> bool:
    if path.suffix.lower() not in formats and os.path.isdir(path):  # noqa: PTH112 (never raises)
        return True
    if isinstance(name, str):
        return name.strip().endswith(("/", os.sep))
    return not path.suffix  # a Path forgets its trailing slash


def _file_format(path: Path, formats: Formats) -> Format:
    """The format that a suffix names. For any other word, the error says what was likely meant."""
    if str(path).isdigit():
        raise InputError(
            Message(
                "{path} is no file name. For the size of the board, write {option.queens:{path}}.",
                path=path,
            )
        )
    if str(path).lower().strip(",") in PANELS:
        raise InputError(
            Message(
                "{path} is no file name. Join {option.panels} with commas and no spaces.", path=path
            )
        )
    offered = ", ".join(formats)
    if path.suffix.lower() in PICTURES.keys() - formats.keys():
        raise InputError(
            f"This command writes no single {path.suffix}. Use the still command for one picture, "
            f"or choose from: {offered}."
        )
    if path.suffix.lower() in FILMS.keys() - formats.keys():
        raise InputError(f"This command writes no {path.suffix}. Choose from: {offered}.")
    if not path.suffix:
        raise InputError(f"{path} has no suffix. End it in one of: {offered}.")
    return formats[choose(path.suffix, formats, "format")]


def _check_options_apply(options: Options, targets: Targets, formats: Formats) -> None:
    """Refuses an option that suits no output. A budget that misses any of them is a warning."""
    for name in sorted(options.named):
        unaffected = [str(path) for path, format in targets.items() if not format.takes(name)]
        if not unaffected:
            continue
        no_effect = Message(
            "{name} has no effect on {files}.", name=option(name), files=", ".join(unaffected)
        )
        if len(unaffected) == len(targets) or name == "transparent":
            raise InputError(
                Message(
                    "{no_effect} Leave it out, or write a format that it suits: {suited}.",
                    no_effect=no_effect,
                    suited=", ".join(suffix for suffix in formats if formats[suffix].takes(name)),
                )
            )
        if name in ("max_size", "max_frames"):
            warn(no_effect)
