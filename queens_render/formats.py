"""The table of output formats, and the choice of one for each name that a user gives."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from queens_render.errors import InputError, Message, choose, option, warn
from queens_render.files import check_not_an_input, check_target, file_path, is_among
from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile, Paged, PictureDefaults, Single, Tabled, Timed
from queens_render.options import PANELS, Options, Typed, taken_by
from queens_render.puzzle.events import MAX_EVENTS
from queens_render.writers import gif, html, images, player, subtitles, text, video

FOLDER = "DIR/"  # stands where a file's suffix would
MAX_FILES = 20_000  # in a folder

FormatKind = Literal[
    "animation", "video", "subtitles", "deck", "player", "folder", "table", "picture", "notes"
]


class Writer(NamedTuple):
    """The code that writes one format, and says what came out."""

    write: Callable[[Path, Movie], None]
    # Warnings about a file, given its size in bytes, which is None in a dry run.
    advice: Callable[[Path, Movie, int | None], Iterable[str | Message]] = lambda *_: ()
    remark: Callable[[Path, Movie], str] = lambda *_: ""  # ends the file's summary
    length: Callable[[Movie], int] = lambda movie: movie.counts.frames  # in the format's unit
    size: Callable[[Movie], tuple[int, int]] = lambda movie: movie.size


class Format(NamedTuple):
    """One kind of file."""

    suffix: str
    kind: FormatKind
    profile: OutputProfile
    writer: Writer
    unit: str = ""  # in which its summary gives its length, if it has one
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

_SLIDE = PictureDefaults(("counters", "caption"), (640, 800), (1280, 720), footer="step_number")
_SCREEN = PictureDefaults(("counters", "caption", "tree"), footer="step_number")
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


def _write_pdf(path: Path, movie: Movie) -> None:
    from queens_render.writers import pdf  # its libraries are slow to load

    pdf.write(path, movie)


def _write_pptx(path: Path, movie: Movie) -> None:
    from queens_render.writers import pptx  # its library is slow to load

    pptx.write(path, movie)


def _by_suffix(*formats: Format) -> dict[str, Format]:
    return {format.suffix: format for format in formats}


_MP4 = Writer(video.write_mp4, video.advice, length=lambda movie: movie.counts.ticks)
_SRT = Writer(subtitles.write_srt, subtitles.youtube_advice, length=subtitles.count_cues)
_FRAMES = Writer(
    partial(images.write_sequence, "frame-"),
    images.advice_for_latex,
    partial(images.latex_line, "frame-"),
)
_STORYBOARD = Writer(images.write_storyboard, size=images.storyboard_size)

# What each job can write.
FILMS = _by_suffix(
    Format(".gif", "animation", _GIF, Writer(gif.write, gif.advice), "frame", 200_000),
    Format(".mp4", "video", _VIDEO, _MP4, "frame"),
    Format(".webm", "video", _VIDEO, _MP4._replace(write=video.write_webm), "frame"),
    Format(".pdf", "deck", _DECK, Writer(_write_pdf), "page", 2_000),
    Format(".pptx", "deck", _DECK, Writer(_write_pptx), "slide", 2_000),
    Format(".html", "player", _PLAYER, Writer(player.write), "picture", 50_000),
    Format(".srt", "subtitles", _VIDEO, _SRT, "cue"),
    Format(".vtt", "subtitles", _VIDEO, _SRT._replace(write=subtitles.write_vtt), "cue"),
    Format(".csv", "table", Tabled(), Writer(text.write_csv), "row", MAX_EVENTS),
    Format(FOLDER, "folder", Paged(_SLIDE), _FRAMES, "file", MAX_FILES, "frame-"),
)
RACES = {suffix: format for suffix, format in FILMS.items() if format.kind != "table"}
MOVING = {suffix: FILMS[suffix] for suffix in (".gif", ".mp4", ".webm")}  # a figure as a film
LECTURES = _by_suffix(
    *(format for format in FILMS.values() if format.kind in ("video", "deck", "subtitles")),
    Format(".png", "deck", _DECK, _STORYBOARD, "picture", 200),
    Format(".txt", "notes", _VIDEO, Writer(text.write_transcript)),
    Format(".html", "notes", _VIDEO, Writer(html.write, html.advice)),
)
PICTURES = _by_suffix(
    Format(".png", "picture", Single(_SLIDE), Writer(images.write_png)),
    Format(".jpg", "picture", Single(_SLIDE), Writer(images.write_jpeg)),
    Format(".jpeg", "picture", Single(_SLIDE), Writer(images.write_jpeg)),
    Format(".webp", "picture", Single(_SLIDE), Writer(images.write_webp)),
    Format(".pdf", "picture", Single(_SLIDE), Writer(_write_pdf)),
)
ON_A4 = PICTURES[".pdf"]._replace(profile=Single(replace(_SLIDE, size=(1654, 2339)), paper=842))
ON_A2 = PICTURES[".pdf"]._replace(profile=Single(replace(_SLIDE, size=(4961, 7016)), paper=1684))
SOLUTIONS = Format(
    FOLDER,
    "folder",
    Paged(PictureDefaults(size=(1080, 1080))),
    Writer(partial(images.write_sequence, "solution-")),
    "picture",
    MAX_FILES,
    "solution-",
)


def targets_of(names: Sequence[object], formats: Formats, typed: Typed) -> Targets:
    """The path and format of each output. A bad one is refused before any work is spent."""
    targets: Targets = {}
    for name in names:
        path = file_path(name)
        if is_among(path, targets):
            raise InputError(f"{path} is named twice. Name each output once.")
        is_folder = FOLDER in formats and _is_folder(name, path, formats)
        targets[path] = formats[FOLDER] if is_folder else _file_format(path, formats)
    _check_options_apply(typed, targets, formats)
    for path, format in targets.items():
        check_place(path, format, Options(**typed).inputs)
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


def _check_options_apply(typed: Typed, targets: Targets, formats: Formats) -> None:
    """Refuses an option that suits no output. A budget that misses any of them is a warning."""
    for name in sorted(typed):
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
