"""Frozen, validated options. The command line and the Python keywords both end here."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

from queens_render import values
from queens_render.errors import InputError, choose
from queens_render.puzzle.moments import END, START, Moment, check_order, parse_moment
from queens_render.staging import file_path
from queens_render.words import LANGUAGES, NOTATIONS, Words

MAX_FRAMES = 200_000


@dataclass(frozen=True)
class Span:
    """Which steps make the clip."""

    skip_column_conflicts: bool = False
    start: Moment = START
    until: Moment = END

    def __post_init__(self) -> None:
        check_order(self.start, self.until)


@dataclass(frozen=True)
class Pace:
    speed: float | None = None
    duration: float | None = None
    hold: float | None = None
    fps: int = 30

    def __post_init__(self) -> None:
        if self.speed and self.duration:
            raise InputError("--speed and --duration both set the pace. Give only one of them.")


@dataclass(frozen=True)
class Look:
    """None stands for the default of the output's format."""

    size: tuple[int, int] | None = None
    panels: tuple[str, ...] | None = None
    theme: Path = Path("light")  # a name or a file
    notation: str = "chess"
    lang: str = "en"
    title: str = ""
    font: Path | None = None
    show_attacks: bool = False

    def words(self, n: int) -> Words:
        return Words(n, self.lang, self.notation)


@dataclass(frozen=True)
class Output:
    loop: bool = True
    dry_run: bool = False
    max_size: int | None = None
    max_frames: int | None = None
    unique: bool = False
    sheet: Path | None = None
    chart: Path | None = None


@dataclass(frozen=True)
class Options:
    span: Span
    pace: Pace
    look: Look
    output: Output
    named: frozenset[str]  # those that the user set


_PARSERS: dict[str, Callable[[object], object]] = {
    "skip_column_conflicts": values.switch,
    "start": parse_moment,
    "until": parse_moment,
    "speed": partial(values.number, low=0.01, high=100_000_000),
    "duration": partial(values.seconds, least=0.1),
    "hold": partial(values.seconds, least=0),
    "fps": partial(values.whole, low=1, high=120),
    "size": values.pixel_size,
    "panels": values.names,
    "theme": file_path,
    "notation": partial(choose, names=NOTATIONS, what="notation"),
    "lang": partial(choose, names=LANGUAGES, what="language"),
    "title": values.title,
    "font": file_path,
    "show_attacks": values.switch,
    "loop": values.switch,
    "dry_run": values.switch,
    "max_size": values.byte_size,
    "max_frames": partial(values.whole, low=2, high=MAX_FRAMES),
    "unique": values.switch,
    "sheet": file_path,
    "chart": file_path,
}


def names_in(*groups: type) -> frozenset[str]:
    return frozenset(field.name for group in groups for field in fields(group))


ALL = frozenset(_PARSERS)


def flag(name: str) -> str:
    """The command line's spelling of a keyword."""
    return "--from" if name == "start" else "--" + name.replace("_", "-")


def parse_options(raw: Mapping[str, object], allowed: Collection[str] = ALL) -> Options:
    """Check keywords. One whose value is None counts as not given."""
    parsed: dict[str, Any] = {}
    for keyword, value in raw.items():
        if (name := choose(keyword, sorted(allowed), "option")) != keyword:
            raise InputError(f"Unknown option {keyword!r}. Did you mean '{name}'?")
        try:
            if value is not None:
                parsed[name] = _PARSERS[name](value)
        except InputError as error:
            raise InputError(f"{flag(name)}: {error}") from None

    def build(group: type) -> Any:
        return group(**{name: parsed[name] for name in names_in(group) & parsed.keys()})

    # A switch left off asks for nothing, except that looping is on by default.
    named = (name for name, value in parsed.items() if value is not False or name == "loop")
    return Options(build(Span), build(Pace), build(Look), build(Output), frozenset(named))
