"""The pipeline that every output goes through: trace, scenes, movie, files. Begin at `export`."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import log
from pathlib import Path
from typing import NamedTuple

from queens_render.draw.room import NoRoomError, with_size_advice
from queens_render.draw.sprites import Size
from queens_render.errors import InputError, Message, warn
from queens_render.files import StagedFiles
from queens_render.film.movie import LectureMovie, Movie
from queens_render.film.profile import OutputProfile, Timed
from queens_render.formats import Format
from queens_render.options import Options
from queens_render.options.values import MAX_SECONDS
from queens_render.reporting import Result, Written, describe_bytes
from queens_render.timeline.clip import Limit

_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)

_BUDGET_TRIES = 8
_BUDGET_AIM = 0.97  # of the bytes allowed
_BUDGET_WELL_USED = 0.93

_LONG_VIDEO = Message(
    "The video would pass the limit of 4 hours. Raise {option.speed}, lower {option.hold}, "
    "use {option.duration} in place of {option.speed}, or shorten the clip with {option.until}."
)


# Directs a movie for one kind of output, at a size or else at that output's own.
MovieMaker = Callable[[OutputProfile, Size | None], Movie]


class Output(NamedTuple):
    """One file or folder to be written."""

    path: Path
    format: Format
    source: MovieMaker
    chapter: int = 0  # which one it holds, if a lecture is split
    remark: Callable[[Movie], str] = lambda _: ""  # ends its summary
    series: str = ""  # of a file that the user did not name


def export(outputs: Sequence[Output], options: Options, earlier: Iterable[Path] = ()) -> Result:
    """Writes the outputs in place of any earlier files, and returns a summary of each.

    A dry run changes no file.
    """
    # From trace to scenes to movie. Nothing is drawn yet, so a refusal costs no time.
    movies = []
    for output in outputs:
        movie = plan(output, output.format.profile_for(options), options)
        _check_length(output.format, movie)
        if isinstance(movie, LectureMovie):
            movie = replace(movie, video=_video_beside(output, outputs))
        movies.append(movie)

    # From movie to files. Each has a temporary name until all are whole.
    written = []
    with StagedFiles() as staged:
        staged.supersede(() if options.dry_run else earlier)
        for output, movie in zip(outputs, movies, strict=True):
            size = None
            if not options.dry_run:
                movie, size = _write_within_budget(output, _stage(output, staged), movie, options)
            written.append((output, movie, _summary(output, movie, size)))

    for output, movie, summary in written:
        advice = output.format.writer.advice(output.path, movie, summary.bytes)
        for message in (*_budget_advice(output, movie, options), *advice):
            warn(message)
    return Result(tuple(summary for _, _, summary in written))


def plan(output: Output, profile: OutputProfile, options: Options) -> Movie:
    """The movie of one output: every shot and its length, and no pixels."""

    def direct(profile: OutputProfile) -> Movie:
        try:
            return _laid_out(output, profile, options.size)
        except NoRoomError as error:
            fits = partial(_fits, output, profile)
            error.cause = with_size_advice(error.cause, options.size, fits)
            raise

    if options.transparent:  # what differs between a black and a white page is the background
        on_black = direct(replace(profile, defaults=replace(profile.defaults, ground=_BLACK)))
        on_white = direct(replace(profile, defaults=replace(profile.defaults, ground=_WHITE)))
        movie = replace(on_black, on_white=on_white)
    else:
        movie = direct(profile)
    title = options.title or movie.title
    return replace(movie, title=title, loop=options.loop, name=output.path.name)


def _laid_out(output: Output, profile: OutputProfile, size: Size | None) -> Movie:
    movie = output.source(profile, size)
    if output.format.draws:
        _ = movie.size  # lays the picture out
    return movie


def _fits(output: Output, profile: OutputProfile, size: Size) -> bool:
    """Whether every scene of the output has room at a size."""
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        _laid_out(output, profile, size)
        return True
    return False


def _stage(output: Output, staged: StagedFiles) -> Path:
    if output.format.kind != "folder":
        return staged.file(output.path, output.series)
    staged.supersede(output.format.files_in(output.path))
    return staged.folder(output.path, output.format.stem)


def _write(format: Format, temporary: Path, movie: Movie) -> int:
    """Draws a movie into a temporary file, and returns its size in bytes."""
    format.writer.write(temporary, movie)
    files = temporary.iterdir() if temporary.is_dir() else [temporary]
    return sum(file.stat().st_size for file in files)


def _video_beside(output: Output, outputs: Sequence[Output]) -> Path | None:
    """The path from an output's folder to a video of the same movie, if the command writes one."""
    for other in outputs:
        if other.format.kind == "video" and other.chapter == output.chapter:
            with suppress(ValueError):  # on another drive
                return Path(os.path.relpath(other.path, output.path.parent))
    return None


def _summary(output: Output, movie: Movie, size: int | None) -> Written:
    format = output.format
    writer = format.writer
    counts = movie.counts
    # Subtitles, a single picture and a folder of solutions are not meant to show every step.
    follows_steps = format.kind not in ("subtitles", "notes", "picture") and not movie.numbers
    counts_steps = follows_steps and counts.searches == len(movie.scenes) == 1
    blurred = f" ({counts.blurred:,} in fast-forward)" if counts_steps and counts.blurred else ""
    return Written(
        output.path,
        size=writer.size(movie) if format.draws and format.kind != "notes" else None,
        frames=writer.length(movie) if format.unit else None,
        seconds=movie.seconds if format.plays else None,
        bytes=size,
        steps_shown=counts.shown if counts_steps else None,
        steps=counts.steps if counts_steps else None,
        _unit=format.unit,
        _remark=blurred + writer.remark(output.path, movie) + output.remark(movie),
    )


# Limits of length.


def step_limit(formats: Iterable[Format], options: Options) -> Limit | None:
    """The most steps that all the formats can show, so that a longer search is given up early."""
    limits = filter(None, (_step_limit(format, options) for format in formats))
    return min(limits, key=lambda limit: limit.most, default=None)


def _step_limit(format: Format, options: Options) -> Limit | None:
    profile = format.profile
    most = format.most
    speed = options.speed
    too_long = partial(_too_long, format)
    if most and format.kind == "table":  # a clip's opening and close are pictures, but no rows
        return Limit(most + 2, too_long)
    if most and format.takes("max_frames") and options.max_frames and options.max_frames <= most:
        return None
    if not isinstance(profile, Timed):
        return Limit(most, too_long) if most else None
    if speed and profile.is_video:
        return Limit(int(MAX_SECONDS * speed), lambda _: _LONG_VIDEO)
    if speed and most and not options.max_size:
        steps_a_frame = max(1.0, speed * profile.shortest / float(profile.rate))
        return Limit(int(most * steps_a_frame), too_long)
    return None


def _check_length(format: Format, movie: Movie) -> None:
    """Refuses a movie that turns out too long once it is directed."""
    profile = movie.profile
    frames = movie.counts.frames
    if isinstance(profile, Timed) and profile.budget and frames > profile.budget:
        raise InputError(
            Message("A GIF this long needs {n:,} frames. Raise {option.max_frames}.", n=frames)
        )
    if isinstance(profile, Timed) and profile.is_video and movie.seconds > MAX_SECONDS:
        raise InputError(_LONG_VIDEO)
    if format.most and frames > format.most:
        raise InputError(_too_long(format, Message("{option.until}")))


def _too_long(format: Format, until: Message) -> Message:
    if format.kind == "table":
        template = (
            "This table would pass the limit of {most:,} rows, one for each step. "
            "Shorten it with an earlier {option.until}, such as solution:1, "
            "or lower {option.queens}. For the totals alone, use stats."
        )
    elif format.kind == "player":
        template = "This page would pass the limit of {most:,} steps. Shorten it with {until}."
    elif format.kind == "animation":
        template = (
            "The GIF would pass the limit of {most:,} frames. Use {option.duration} in place of "
            "{option.speed}, thin it with {option.max_frames}, "
            "or shorten the clip with {option.until}."
        )
    else:
        template = (
            "This clip would pass the limit of {most:,} {unit}s. "
            "Thin it with {option.max_frames:200}, or shorten it with {until}."
        )
    return Message(template, most=format.most, unit=format.unit, until=until)


# Budgets of bytes. A film keeps its length, and shows fewer steps.


class _Trial(NamedTuple):
    """One trial encoding in the search for a movie that fits --max-size. `size` is in bytes."""

    frames: int
    size: int
    movie: Movie


def _write_within_budget(
    output: Output, temporary: Path, full: Movie, options: Options
) -> tuple[Movie, int]:
    """Writes a movie within any budget of bytes, and returns the one written and its size.

    It closes in on the budget between a number of frames that fits and one that does not.
    """
    format = output.format
    size = _write(format, temporary, full)
    budget = options.max_size
    if not budget or not format.takes("max_size") or size <= budget:
        return full, size
    too_many = _Trial(full.counts.frames, size, full)

    def attempt(frames: int) -> _Trial:
        movie = plan(output, replace(full.profile, budget=frames), options)
        return _Trial(frames, _write(format, temporary, movie), movie)

    best = attempt(2)
    if best.size > budget:
        raise InputError(
            Message(
                "{name} cannot be under {budget}: its first and last pictures alone need "
                "{option.max_size:{least}kB}. Raise {option.max_size}, or lower {option.size}.",
                name=output.path.name,
                budget=describe_bytes(budget),
                least=-(-best.size // 1000),
            )
        )
    earlier = best
    latest = too_many
    for _ in range(_BUDGET_TRIES):
        if best.size >= _BUDGET_WELL_USED * budget or too_many.frames - best.frames <= 1:
            break
        guess = _frames_for(_BUDGET_AIM * budget, earlier, latest)
        if not best.frames < guess < too_many.frames:
            guess = (best.frames + too_many.frames) // 2
        earlier = latest
        latest = attempt(guess)
        if latest.size <= budget:
            best = latest
        else:
            too_many = latest
    if latest is not best:
        _write(format, temporary, best.movie)
    return best.movie, best.size


def _frames_for(size: float, one: _Trial, other: _Trial) -> int:
    """Estimates from two trials how many frames make a file of `size` bytes.

    Size grows as a power of the frames, since fewer frames each change more.
    """
    power = log(other.size / one.size) / log(other.frames / one.frames)
    return int(other.frames * (size / other.size) ** (1 / max(power, 0.1)))


def _budget_advice(output: Output, movie: Movie, options: Options) -> Iterator[str | Message]:
    """Yields warnings about what a GIF's budget left out, or what a dry run cannot know of it."""
    if not (output.format.takes("max_size") and (options.max_size or options.max_frames)):
        return
    if options.max_size and options.dry_run:
        yield Message(
            "A dry run draws nothing, so these frames are counted before {option.max_size}."
        )
    kept = movie.counts
    free = plan(output, replace(movie.profile, budget=None), options).counts
    if kept.frames < free.frames:
        solutions = f", with {kept.solutions_shown:,} of {kept.solutions:,} solutions"
        steps = f"{kept.shown:,} of its {free.shown:,} steps{solutions}"
        frames = f"{kept.frames:,} of its {free.frames:,} frames"
        yield (
            f"To keep its budget, {output.path.name} shows {steps if kept.steps else frames}. "
            "Its length and pixel size are unchanged."
        )
