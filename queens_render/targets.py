"""Output names and their formats, checked before any work is spent on them."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from queens_render.errors import InputError, Message, choose, option, warn
from queens_render.files import check_not_an_input, check_target, file_path
from queens_render.film.movie import Movie
from queens_render.film.profile import Tabled, Timed
from queens_render.formats import FILMS, FOLDER, FORMAT_OPTIONS, PICTURES, Format, Formats
from queens_render.options import BUDGETS, PANELS, Options
from queens_render.options.values import MAX_SECONDS
from queens_render.timeline.clip import Limit
from queens_render.writers.images import numbered


def targets_of(names: Sequence[object], formats: Formats, options: Options) -> dict[Path, Format]:
    targets: dict[Path, Format] = {}
    for name in names:
        path = file_path(name)
        if os.path.realpath(path) in map(os.path.realpath, targets):
            raise InputError(f"{path} is named twice. Name each output once.")
        is_folder = FOLDER in formats and _is_folder(name, path, formats)
        targets[path] = formats[FOLDER] if is_folder else _file_format(path, formats)
    _check_taken(options, targets, formats)
    for path, format in targets.items():
        check_place(path, format, options.inputs)
    return targets


def check_place(path: Path, format: Format, inputs: Sequence[Path]) -> None:
    """Refuses a place that cannot take the output, or where it would replace an input."""
    check_target(path, folder=bool(format.stem))
    files = [path / name for name in numbered(path, format.stem)] if format.stem else [path]
    for file in files:
        check_target(file)
        check_not_an_input(file, inputs)


def _file_format(path: Path, formats: Formats) -> Format:
    """The format that a suffix names. For any other word, it says what was probably meant."""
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
    if path.suffix.lower() in PICTURES.keys() - formats.keys():
        raise InputError(
            f"This command writes no single {path.suffix}. Use the still command for one picture, "
            f"or choose from: {', '.join(formats)}."
        )
    if path.suffix.lower() in FILMS.keys() - formats.keys():
        raise InputError(
            f"This command writes no {path.suffix}. Choose from: {', '.join(formats)}."
        )
    if not path.suffix:
        raise InputError(f"{path} has no suffix. End it in one of: {', '.join(formats)}.")
    return formats[choose(path.suffix, formats, "format")]


def _is_folder(name: object, path: Path, formats: Formats) -> bool:
    if path.suffix.lower() not in formats and os.path.isdir(path):  # noqa: PTH112 (never raises)
        return True
    if isinstance(name, str):
        return name.strip().endswith(("/", os.sep))
    return not path.suffix  # a Path forgets its trailing slash


def _check_taken(options: Options, targets: dict[Path, Format], formats: Formats) -> None:
    """Refuses an option that suits no output. A budget that misses any of them is a warning."""
    for name in sorted(options.named & FORMAT_OPTIONS):
        deaf = [str(path) for path, format in targets.items() if name not in format.takes]
        if not deaf:
            continue
        idle = Message("{name} has no effect on {deaf}.", name=option(name), deaf=", ".join(deaf))
        if len(deaf) == len(targets) or name == "transparent":
            raise InputError(
                Message(
                    "{idle} Leave it out, or write a format that it suits: {suited}.",
                    idle=idle,
                    suited=", ".join(suffix for suffix in formats if name in formats[suffix].takes),
                )
            )
        if name in BUDGETS:
            warn(idle)


_LONG_VIDEO = Message(
    "The video would pass the limit of 4 hours. Raise {option.speed}, lower {option.hold}, "
    "use {option.duration} in place of {option.speed}, or shorten the clip with {option.until}."
)


def step_limit(formats: Iterable[Format], options: Options) -> Limit | None:
    """The most steps that all the formats can show, if there is a most."""
    limits = filter(None, (_limit(format, options) for format in formats))
    return min(limits, key=lambda limit: limit.most, default=None)


def _limit(format: Format, options: Options) -> Limit | None:
    profile = format.profile
    most = format.most
    speed = options.speed
    if most and isinstance(profile, Tabled):  # a clip's opening and close are pictures, but no rows
        return Limit(most + 2, partial(_too_many, format))
    if most and options.max_frames and options.max_frames <= most:
        return None
    if not isinstance(profile, Timed):
        return Limit(most, partial(_too_many, format)) if most else None
    if speed and profile.is_video:
        return Limit(int(MAX_SECONDS * speed), lambda _: _LONG_VIDEO)
    if speed and most and not options.max_size:
        steps_a_frame = max(1.0, speed * profile.shortest / float(profile.rate))
        return Limit(int(most * steps_a_frame), lambda _: _long_gif(format))
    return None


def _too_many(format: Format, until: Message) -> Message:
    if isinstance(format.profile, Tabled):
        return Message(
            "This table would pass the limit of {most:,} rows, one for each step. "
            "Shorten it with an earlier {option.until}, such as solution:1, "
            "or lower {option.queens}. For the totals alone, use stats.",
            most=format.most,
        )
    return Message(
        "This clip would pass the limit of {most:,} {unit}s. "
        "Thin it with {option.max_frames:200}, or shorten it with {until}.",
        most=format.most,
        unit=format.unit,
        until=until,
    )


def _long_gif(format: Format) -> Message:
    return Message(
        "The GIF would pass the limit of {most:,} frames. Use {option.duration} in place of "
        "{option.speed}, thin it with {option.max_frames}, "
        "or shorten the clip with {option.until}.",
        most=format.most,
    )


def check_length(format: Format, movie: Movie) -> Movie:
    """Refuses a movie that turns out too long once it is directed, or whose pictures do not fit."""
    profile = movie.profile
    frames = movie.tally.frames
    has_too_many = format.most is not None and frames > format.most
    if not isinstance(profile, Timed):
        if has_too_many:
            raise InputError(_too_many(format, Message("{option.until}")))
    elif profile.budget and frames > profile.budget:
        raise InputError(
            Message("A GIF this long needs {n:,} frames. Raise {option.max_frames}.", n=frames)
        )
    elif profile.is_video and movie.seconds > MAX_SECONDS:
        raise InputError(_LONG_VIDEO)
    elif has_too_many:
        raise InputError(_long_gif(format))
    if format.draws:
        _ = movie.size
    return movie
