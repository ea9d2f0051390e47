"""What a command reports: its progress, and the files that it wrote."""

from base64 import b64encode
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from html import escape
from mimetypes import guess_type
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

Item = TypeVar("Item")

_MOST_EMBEDDED = 25_000_000  # bytes of a film that a notebook keeps its own copy of


class Watcher:
    """Receives reports of progress. This one ignores them, and a subclass shows them."""

    def searched(self, count: int, of: str = "events") -> None:
        """Reports that a search has come this far."""

    def track(self, items: Iterable[Item], total: int, task: str) -> Iterable[Item]:
        """Passes on the items of a task, so that a subclass can count them off."""
        return items


watcher: ContextVar[Watcher] = ContextVar("watcher", default=Watcher())  # noqa: B039 (stateless)


@dataclass(frozen=True)
class Written:
    """The facts about one output.

    A field is None where its format has no such thing, and `bytes` is None in a dry run.
    """

    path: Path
    size: tuple[int, int] | None = None
    frames: int | None = None
    seconds: float | None = None
    bytes: int | None = None
    steps_shown: int | None = None
    steps: int | None = None
    _unit: str = field(default="frame", repr=False)
    _remark: str = field(default="", repr=False)

    def __str__(self) -> str:
        facts = []
        if self.size:
            facts.append(f"{self.size[0]}x{self.size[1]}")
        if self.frames is not None:
            unit = self._unit if self.frames == 1 else f"{self._unit}s"
            facts.append(f"{self.frames:,} {unit}")
        if self.seconds is not None:
            clock = f" ({timedelta(seconds=round(self.seconds))})" if self.seconds >= 600 else ""
            facts.append(f"{round(self.seconds, 2):g} s{clock}")
        facts.append("not written" if self.bytes is None else describe_bytes(self.bytes))
        if self.steps is not None:
            facts.append(f"{self.steps_shown:,} of {self.steps:,} steps")
        return f"{self.path}: {', '.join(facts)}{self._remark}"


@dataclass(frozen=True)
class Result:
    """The files of one call, in the order asked for."""

    files: tuple[Written, ...]

    @property
    def path(self) -> Path:
        """The first file's path."""
        return self.files[0].path

    def __str__(self) -> str:
        return "\n".join(map(str, self.files))

    def _repr_html_(self) -> str:
        return "".join(f"{_player(file)}<pre>{escape(str(file))}</pre>" for file in self.files)


def _player(file: Written) -> str:
    """The HTML that shows a picture, film or page in a notebook, or "" for any other output.

    A notebook keeps its own copy of a film, so that it still plays when the notebook moves.
    """
    kind = guess_type(file.path)[0] or ""
    is_shown = kind.startswith(("image", "video", "text/html"))
    if not is_shown or file.bytes is None or not file.path.is_file():
        return ""
    if kind == "text/html":
        return (
            f'<iframe srcdoc="{escape(file.path.read_text("utf-8"))}" allow="fullscreen" '
            f'title="{escape(file.path.name)}" style="width:100%;height:640px;border:0"></iframe>'
        )
    if file.bytes > _MOST_EMBEDDED:
        source = quote(file.path.as_posix())
    else:
        source = f"data:{kind};base64,{b64encode(file.path.read_bytes()).decode()}"
    if kind.startswith("image"):
        return f'<img src="{source}" alt="{escape(file.path.name)}" style="max-width:100%">'
    return f'<video src="{source}" controls style="max-width:100%"></video>'


def describe_bytes(count: int) -> str:
    if count < 10_000:
        return f"{count:,} bytes"
    return f"{count / 1e3:.0f} kB" if count < 999_500 else f"{count / 1e6:.2f} MB"
