"""Output names, and the format that each asks for."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from queens_render.errors import InputError, choose

Format = TypeVar("Format")


def format_of(path: Path, formats: Mapping[str, Format]) -> Format:
    if not path.suffix:
        raise InputError(f"{path} has no suffix. End it in one of: {', '.join(formats)}.")
    return formats[choose(path.suffix, formats, "format")]
