"""The pipeline from a trace to files."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import cache
from math import log
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from queens_render.errors import InputError, Message, option, warn
from queens_render.files import staged_file, staged_folder
from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile, Timed
from queens_render.formats import FILMS, PICTURES, RACES, Format, Formats
from queens_render.options import Options
from queens_render.puzzle.trace import Trace
from queens_render.reporting import Result, Written, describe_bytes
from queens_render.scenes import FIGURES, SCENE_OPTIONS
from queens_render.scenes.builder import SceneBuilder, check_style
from queens_render.scenes.race.builder import RaceBuilder
from queens_render.scenes.race.lanes import Entrants
from queens_render.scenes.search.builder import SearchBuilder
from queens_render.targets import check_length, step_limit, targets_of
from queens_render.timeline.searches import Searches

_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)


def profile_of(format: Format, options: Options) -> OutputProfile:
    """The format's medium, with the frame rate and the budget that the user asks for."""
    profile = format.profile
    if isinstance(profile, Timed) and "fps" in format.takes:
        profile = replace(profile, rate=options.fps, is_draft=options.draft)
    if options.max_frames and "max_frames" in format.takes:
        return replace(profile, budget=options.max_frames)
    if options.max_size and "max_size" in format.takes:  # it is to be thinned, never refused
        return replace(profile, budget=format.most)
    return profile


class Output(NamedTuple):
    path: Path
    format: Format
    movie: Callable[[OutputProfile], Movie]
    part: int = 0  # which chapter it holds, if a lecture is split

    def planned(self, options: Options) -> Movie:
        """Its movie, of which nothing is drawn yet."""
        return self.for_profile(profile_of(self.format, options), options)

    def for_profile(self, profile: OutputProfile, options: Options) -> Movie:
        if options.transparent:
            on_black, on_white = (
                self.movie(replace(profile, surface=replace(profile.surface, ground=ground)))
                for ground in (_BLACK, _WHITE)
            )
            movie = replace(on_black, on_white=on_white)
        else:
            movie = self.movie(profile)
        title = options.title or movie.title
        return replace(movie, title=title, loop=options.loop, name=self.path.name)

    def staged(self) -> AbstractContextManager[Path]:
        return (staged_folder if self.format.stem else staged_file)(self.path)

    def write(self, draft: Path, movie: Movie) -> int:
        """Writes the movie to a draft, and returns its size in bytes."""
        self.format.write(draft, movie)
        return sum(file.stat().st_size for file in (draft.iterdir() if draft.is_dir() else [draft]))

    def summary(self, movie: Movie) -> Written:
        format = self.format
        tally = movie.tally
        counts_steps = format.counts_steps and tally.searches == len(movie.scenes) == 1
        blurred = f" ({tally.blurred:,} in fast-forward)" if counts_steps and tally.blurred else ""
        return Written(
            self.path,
            format.size(movie) if format.draws else None,
            format.length(movie),
            movie.seconds if format.has_length else None,
            steps_shown=tally.shown if counts_steps else None,
            steps=tally.steps if counts_steps else None,
            _unit=format.unit,
            _remark=blurred + format.remark(self.path, movie),
        )


_TRIES = 8
_AIM = 0.97
_WELL_USED = 0.93


class _Trial(NamedTuple):
    """A movie that was written under a budget of frames, and its size in bytes."""

    frames: int
    size: int
    movie: Movie


def _applies(output: Output, options: Options) -> bool:
    """Says whether the user set a budget that this output's format honours."""
    return "max_size" in output.format.takes and bool(options.max_size or options.max_frames)


def write_within(output: Output, draft: Path, full: Movie, options: Options) -> tuple[Movie, int]:
    """Writes a movie within any budget of bytes, and returns the one written and its size.

    It closes in on the budget between a number of frames that fits and one that does not.
    """
    too_many = _Trial(full.tally.frames, output.write(draft, full), full)
    budget = options.max_size
    if not budget or not _applies(output, options) or too_many.size <= budget:
        return full, too_many.size

    def attempt(frames: int) -> _Trial:
        movie = output.for_profile(replace(full.profile, budget=frames), options)
        return _Trial(frames, output.write(draft, movie), movie)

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
    for _ in range(_TRIES):
        if best.size >= _WELL_USED * budget or too_many.frames - best.frames <= 1:
            break
        guess = _frames_for(_AIM * budget, earlier, latest)
        if not best.frames < guess < too_many.frames:
            guess = (best.frames + too_many.frames) // 2
        earlier = latest
        latest = attempt(guess)
        if latest.size <= budget:
            best = latest
        else:
            too_many = latest
    if latest is not best:
        output.write(draft, best.movie)
    return best.movie, best.size


def _frames_for(size: float, one: _Trial, other: _Trial) -> int:
    """Estimates from two trials how many frames make a file of `size` bytes.

    Size grows as a power of the frames, since fewer frames each change more.
    """
    power = log(other.size / one.size) / log(other.frames / one.frames)
    return int(other.frames * (size / other.size) ** (1 / max(power, 0.1)))


def budget_advice(output: Output, movie: Movie, options: Options) -> Iterator[str | Message]:
    """Yields warnings about what a budget left out, or what a dry run cannot know of it."""
    if not _applies(output, options):
        return
    if options.max_size and options.dry_run:
        yield Message(
            "A dry run draws nothing, so these frames are counted before {option.max_size}."
        )
    kept = movie.tally
    free = output.for_profile(replace(movie.profile, budget=None), options).tally
    if kept.frames < free.frames:
        solutions = f", with {kept.solutions_shown:,} of {kept.solutions:,} solutions"
        steps = f"{kept.shown:,} of its {free.shown:,} steps{solutions}"
        frames = f"{kept.frames:,} of its {free.frames:,} frames"
        yield (
            f"To keep its budget, {output.path.name} shows {steps if kept.steps else frames}. "
            "Its length and pixel size are unchanged."
        )


def publish(outputs: Sequence[Output], options: Options) -> Result:
    """Writes the outputs, unless this is a dry run, and returns a summary of each.

    Everything is planned before anything is drawn, and no file is replaced until all are written.
    """
    movies = [check_length(output.format, output.planned(options)) for output in outputs]
    movies = [
        replace(movie, video=_video_for(output, outputs))
        for output, movie in zip(outputs, movies, strict=True)
    ]
    sizes: list[int | None] = [None] * len(outputs)
    to_write = () if options.dry_run else outputs
    with ExitStack() as drafts:
        for index, output in enumerate(to_write):
            draft = drafts.enter_context(output.staged())
            movies[index], sizes[index] = write_within(output, draft, movies[index], options)
        files = [
            replace(output.summary(movie), bytes=size)
            for output, movie, size in zip(outputs, movies, sizes, strict=True)
        ]
    for output, movie, file in zip(outputs, movies, files, strict=True):
        advice = output.format.advice(output.path, movie, file.bytes)
        for message in (*budget_advice(output, movie, options), *advice):
            warn(message)
    return Result(tuple(files))


def _video_for(output: Output, outputs: Sequence[Output]) -> Path | None:
    """The way from an output's folder to a video of the same movie, if the command writes one."""
    for other in outputs:
        if other.format.is_video and other.part == output.part:
            with suppress(ValueError):  # on another drive
                return Path(os.path.relpath(other.path, output.path.parent))
    return None


def render(trace: Trace, names: Sequence[object], options: Options) -> Result:
    builder = SearchBuilder(options, Searches(trace))
    return _written(builder, names or [f"output/queens-{trace.n}.gif"], FILMS)


def race(entrants: Entrants | None, names: Sequence[object], options: Options) -> Result:
    """Races the entrants, or without any, the searches that the options name."""
    builder = RaceBuilder(options, Searches(), {"entrants": entrants})
    usual = f"output/race-{builder.n}.gif"
    return _written(builder, names or [usual], RACES)


def _written(builder: SceneBuilder, names: Sequence[object], formats: Formats) -> Result:
    """The whole flow: check the outputs, have the topic direct a movie for each, and write them."""
    options = builder.options
    targets = targets_of(names, formats, options)
    check_style(options)
    builder = replace(builder, limit=step_limit(targets.values(), options))
    return publish(
        [Output(path, format, builder.movie) for path, format in targets.items()], options
    )


class Picture(NamedTuple):
    result: Result
    image: Callable[[], Image.Image]


def picture(builder: SceneBuilder, target: object, formats: Formats = PICTURES) -> Picture:
    options = builder.options
    targets = targets_of([] if target is None else [target], formats, options)
    check_style(options)
    once = cache(builder.movie)
    result = publish([Output(path, format, once) for path, format in targets.items()], options)
    in_memory = Output(Path(), PICTURES[".png"], once)
    return Picture(result, lambda: next(in_memory.planned(options).pictures())[0])


def still(trace: Trace, target: object, options: Options) -> Picture:
    return picture(SearchBuilder(options, Searches(trace)), target)


def figure(trace: Trace, name: str, target: object, options: Options) -> Picture:
    kind = FIGURES[name]
    if idle := sorted(options.named & SCENE_OPTIONS - kind.takes):
        raise InputError(
            Message(
                "{idle} has no effect on the {name} figure. Leave it out.",
                idle=option(idle[0]),
                name=name,
            )
        )
    return picture(kind.builder(options, Searches(trace)), target, kind.formats)
