"""Output names and the formats that they ask for, checked before any work is spent on them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from queens_render.errors import InputError, choose, warn
from queens_render.options import DECLARED, PANELS, Options, flag
from queens_render.staging import check_target, file_path
from queens_render.writers import sequence
from queens_render.writers.formats import FILMS, FOLDER, PICTURES, Format

Formats = Mapping[str, Format]

_FOR_A_FORMAT = {
    "max_size",
    "max_frames",
    "loop",
    "transparent",
    "voice",
}  # with the groups Pace and Look


def targets_of(names: Sequence[object], formats: Formats, options: Options) -> dict[Path, Format]:
    targets: dict[Path, Format] = {}
    for name in names:
        path = file_path(name)
        if os.path.realpath(path) in map(os.path.realpath, targets):
            raise InputError(f"{path} is named twice. Name each output once.")
        is_folder = FOLDER in formats and _is_folder(name, path, formats)
        targets[path] = formats[FOLDER] if is_folder else _file_format(path, formats)
    _check_honoured(options, targets, formats)
    for path, format in targets.items():
        check_place(path, format)
    return targets


def check_place(path: Path, format: Format) -> None:
    check_target(path, folder=bool(format.stem))
    for name in sequence.numbered(path, format.stem) if format.stem else ():
        check_target(path / name)


def _file_format(path: Path, formats: Formats) -> Format:
    """Knows what a word that is no output was probably meant to be."""
    if str(path).isdigit():
        raise InputError(f"{path} is no file name. For the size of the board, write -n {path}.")
    if str(path).lower().strip(",") in PANELS:
        raise InputError(f"{path} is no file name. Join --panels with commas and no spaces.")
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


def _honours(format: Format, name: str) -> bool:
    return name in format.honours or DECLARED[name].group in format.honours


def _check_honoured(options: Options, targets: dict[Path, Format], formats: Formats) -> None:
    """An option must suit one output at least. A budget that misses any of them is named too."""
    for name in sorted(options.named):
        if name not in _FOR_A_FORMAT and DECLARED[name].group not in ("Pace", "Look"):
            continue
        deaf = [str(path) for path, format in targets.items() if not _honours(format, name)]
        if deaf and (len(deaf) == len(targets) or name == "transparent"):
            suited = ", ".join(suffix for suffix in formats if _honours(formats[suffix], name))
            raise InputError(
                f"{flag(name)} has no effect on {', '.join(deaf)}. "
                f"Leave it out, or write a format that it suits: {suited}."
            )
        if deaf and name in ("max_size", "max_frames"):
            warn(f"{flag(name)} has no effect on {', '.join(deaf)}.")
