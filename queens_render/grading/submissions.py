"""Finds each student's outputs in files, folders and zips, which are never unpacked to disk."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from glob import glob
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError, quote
from queens_render.files import file_path
from queens_render.grading.pictures import is_picture
from queens_render.grading.report import is_report
from queens_render.grading.verdicts import MAX_BYTES

# For one zip on disk, with the zips inside it.
MAX_FILES = 50_000
MAX_UNPACKED = 1_000_000_000
MAX_NESTING = 3

_ENCRYPTED = 0x1  # flags of a zip's member
_UTF8_NAME = 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)

_HIDDEN = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv|Thumbs\.db|desktop\.ini")
_NOT_OUTPUT = re.compile(
    r"(?is).*\.(py[cw]?|ipynb|java|class|jar|[ch](pp|xx|\+\+)?|cc|cs|[jt]sx?|mjs|go|rs|rb|php|kts?"
    r"|scala|swift|dart|lua|jl|r|m|hs|ml|pl|pro|lisp|scm|rkt|clj|pas|f90|asm|sh|bat|ps1"
    r"|exe|dll|so|o|obj|pdb|sln|\w+proj|iml|gradle|xml|toml|ya?ml|lock|md|tex|html?|css"
    r"|pdf|docx?|odt|rtf|pages|pptx?|xlsx?|png|jpe?g|gif|bmp|svg|heic|webp|mp4|mov"
    r"|rar|7z|tar|tgz|tar\.gz)"
    r"|(.*_)?(makefile|(readme|licen[cs]e|requirements|cmakelists)(\.txt)?)"
)
_COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # how a program starts on Linux and on macOS

# "Ada King_31_assignsubmission_file", as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
# "kingada_LATE_31_9052_out.txt" and "kingada_31_text.html"; or "anon_x7Yz2_9052_out.txt".
_CANVAS = re.compile(
    r"(?:LATE_)?(?P<student>[^\WA-Z]+?)(?:_LATE)?_(?P<id>\d+|(?<=anon_)[^\W_]{5})"
    r"_(?:\d+_.|(?:text|link)\.html$)"
)

_Members = tuple[zipfile.ZipInfo, ...]


class Entry(NamedTuple):
    """A file or a folder: on disk, or in a zip, which may be in other zips."""

    path: Path  # on disk
    members: _Members = ()  # from the outermost zip inwards
    inner: tuple[str, ...] = ()  # the parts of its name within the zips
    is_output: bool = True  # for all we know
    problem: str = ""  # why it cannot be marked

    @property
    def parts(self) -> tuple[str, ...]:
        return (*_parts(self.path), *self.inner)

    def fetch(self) -> Path | zipfile.Path:
        """Something that opens as the file. An InputError says why there is no such thing."""
        if self.problem:
            raise InputError(self.problem)
        if not self.members:
            return self.path
        # A zip of its own, so that whoever reads it meets no damage and no odd name.
        alone = zipfile.ZipFile(BytesIO(), "w")
        alone.filename = ""
        name = self.inner[-1][-200:]
        alone.writestr(name, _unpack(self.path, self.members))
        return zipfile.Path(alone, name)


class Submission(NamedTuple):
    """What one row is about."""

    entry: Entry
    student: str
    id: str | None
    short_name: str  # without the folders that the whole class shares

    @property
    def label(self) -> tuple[str, str | None, str]:
        return self.student, self.id, "/".join((str(self.entry.path), *self.entry.inner))


def expand(names: Sequence[object]) -> list[Path]:
    """The paths that are named, with any wildcards that the shell left, as on Windows."""
    paths: list[Path] = []
    for path in map(file_path, names):
        pattern = str(path).replace("[", "[[]")  # only * and ? are wild
        found = [path] if os.path.lexists(path) else sorted(glob(pattern, recursive=True))  # noqa: PTH207
        if not found:
            raise InputError(f"There is no {path}. Check the name.")
        paths += map(Path, found)
    return list(dict.fromkeys(paths))


def submissions_in(paths: Sequence[Path], pictures: Path | None) -> list[Submission]:
    """Every output, and one stand-in for each student who has none."""
    found = {path: list(_on_disk(path, pictures)) for path in paths}
    reused = _reused_numbers(entry for entries in found.values() for entry in entries)
    students: dict[object, dict[object, Submission]] = defaultdict(dict)
    shared = _count_shared(map(_parts, paths))
    for path, entries in found.items():
        depth = _class_depth(path, entries, is_alone=len(paths) == 1, shared=shared)
        for entry in entries:
            parts = entry.parts
            if len(parts) > depth:
                key, student, id = _owner(parts, depth, shared, reused)
                name = "-".join(parts[min(shared, len(parts) - 1) :])
                students[key][parts, entry.members] = Submission(entry, student, id, name)
    if not students:
        raise InputError("There is no file to mark. Name the students' files, folder or zip.")
    return [each for work in students.values() for each in _outputs(list(work.values()))]


def _parts(path: Path) -> tuple[str, ...]:
    return Path(os.path.normpath(path.absolute())).parts


def _count_shared(names: Iterable[tuple[str, ...]]) -> int:
    """How many parts all names start with."""
    levels = map(set, zip(*names, strict=False))
    return len(list(takewhile(lambda level: len(level) == 1, levels)))


def _class_depth(path: Path, entries: Sequence[Entry], is_alone: bool, shared: int) -> int:
    """How many parts of a name come before the student's.

    A folder or zip is a class if it alone is named, or if it alone holds several outputs.
    """
    named = len(_parts(path))
    names = [entry.parts for entry in entries]
    if sum(entry.is_output for entry in entries) > 1:
        return max(named, _count_shared(parts[:-1] for parts in names))
    if not is_alone:
        return min(shared, named - 1)
    return named if path.is_dir() or any(len(parts) > named for parts in names) else named - 1


def _reused_numbers(entries: Iterable[Entry]) -> set[str]:
    """The names that only look like Canvas's, which gives each file a number of its own."""
    names: dict[str, set[str]] = defaultdict(set)
    for part in {part for entry in entries for part in entry.parts}:
        if match := _CANVAS.match(part):
            names[match[0][:-1]].add(part)
    return {name for alike in names.values() if len(alike) > 1 for name in alike}


def _owner(
    parts: tuple[str, ...], depth: int, shared: int, reused: set[str]
) -> tuple[object, str, str | None]:
    """What one student's files have in common, the student's name, and any id."""
    own = (part for part in parts[min(depth, shared) :] if part not in reused)
    matches = (*map(_MOODLE.match, parts), *map(_CANVAS.match, own))
    if match := next(filter(None, matches), None):
        return match.group("student", "id"), match["student"], match["id"]
    name = parts[depth]
    if len(parts) == depth + 1 or _is_zip(name):
        name = re.sub(r"(?is)(?<=.)\.[a-z][a-z0-9+]*(\.gz)?$", "", name)
    return (*parts[:depth], name), name, None


def _outputs(work: list[Submission]) -> list[Submission]:
    """One student's outputs; or else the first file or folder, with a note that there is none."""
    if outputs := [each for each in work if each.entry.is_output]:
        return outputs
    files = [each for each in work if not each.entry.problem]
    if not files:
        return work[:1]
    more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
    note = f"There is no output to mark, only {quote(files[0].entry.parts[-1])}{more}."
    return [files[0]._replace(entry=files[0].entry._replace(problem=note))]


def _empty(entry: Entry) -> Entry:
    return entry._replace(is_output=False, problem="There is no output to mark: it is empty.")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_ours(file: Path) -> bool:
    suffix = file.suffix.lower()
    return (suffix == ".csv" and is_report(file)) or (suffix == ".png" and is_picture(file))


def _on_disk(path: Path, pictures: Path | None) -> Iterator[Entry]:
    """What is at a path, without hidden files and what an earlier marking left."""
    try:
        if path.is_dir():
            yield from _in_folder(path, pictures)
        elif not path.is_file():
            yield Entry(path, problem="This is not a plain file.")
        elif _is_zip(path.name):
            yield from _Unzipper().entries(Entry(path))
        elif not _is_ours(path):
            yield _classified(Entry(path))
    except OSError as error:
        yield Entry(path, problem=f"It cannot be read: {error.strerror}.")


def _in_folder(folder: Path, pictures: Path | None) -> Iterator[Entry]:
    children = sorted(each for each in folder.iterdir() if not _HIDDEN.fullmatch(each.name))
    if pictures and folder.resolve() == pictures.resolve():
        children = [each for each in children if each.suffix != ".png"]
    elif not children:
        yield _empty(Entry(folder))
    for child in children:
        if child.is_symlink() and child.is_dir():
            yield Entry(child, problem="This is a link to a folder, which is not followed.")
        else:
            yield from _on_disk(child, pictures)


def _classified(entry: Entry) -> Entry:
    """An entry that knows whether it is source code, a document or a compiled program."""
    name = entry.parts[-1]
    if _NOT_OUTPUT.fullmatch(name):
        return entry._replace(is_output=False)
    if "." not in name or name.endswith(".out"):
        with suppress(InputError, OSError), entry.fetch().open("rb") as file:
            return entry._replace(is_output=file.read(4) not in _COMPILED)
    return entry


class _Unzipper:
    """Lists one zip and those inside it, for as long as the limits last."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def entries(self, archive: Entry) -> Iterator[Entry]:
        try:
            members = self._admit(archive)
        except InputError as error:
            yield archive._replace(problem=str(error))
            return
        if not members:
            yield _empty(archive)
        folders = {parts[:end] for parts, _ in members for end in range(len(parts))}
        for parts, member in members:
            entry = Entry(archive.path, (*archive.members, member), (*archive.inner, *parts))
            if parts != _name_of(member) or member.filename.endswith(("/", "\\")):
                if parts not in folders:
                    yield _empty(entry)
            elif _is_zip(parts[-1]):
                yield from self.entries(entry)
            else:
                yield _classified(entry)

    def _admit(self, archive: Entry) -> list[tuple[tuple[str, ...], zipfile.ZipInfo]]:
        """A zip's members, each with the parts of its name before any hidden one."""
        if len(archive.members) >= MAX_NESTING:
            raise InputError(f"Zips are opened only {MAX_NESTING} deep. Unpack it.")
        members = _open_zip(archive.path, archive.members).infolist()
        files = self._files + len(members)
        if files > MAX_FILES:
            raise InputError(f"The zip is past the limit of {MAX_FILES:,} files. Unpack it.")
        named = [(parts, each) for each in members if (parts := _visible(_name_of(each)))]
        sizes = (each.file_size for parts, each in named if not _NOT_OUTPUT.fullmatch(parts[-1]))
        size = self._bytes + sum(size for size in sizes if size <= MAX_BYTES)
        if size > MAX_UNPACKED:
            raise InputError(f"The zip is past the limit of {MAX_UNPACKED // 10**6:,} MB unpacked.")
        self._files = files
        self._bytes = size
        return sorted(named, key=lambda pair: pair[0])


def _name_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    """The parts of a member's name. Many programs write UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return tuple(part for part in re.split(r"[/\\]", name, maxsplit=50) if part.strip("."))


def _visible(parts: tuple[str, ...]) -> tuple[str, ...]:
    hidden = (index for index, part in enumerate(parts) if _HIDDEN.fullmatch(part))
    return parts[: next(hidden, None)]


@lru_cache(maxsize=MAX_NESTING + 1)  # a class may have more zips than a process may hold open
def _open_zip(path: Path, members: _Members) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(BytesIO(_unpack(path, members)) if members else path)
    except _ZIP_ERRORS:
        raise InputError("The zip is damaged, or cannot be read.") from None


@contextmanager
def opening_zips() -> Iterator[None]:
    """A block after which no zip stays open."""
    try:
        yield
    finally:
        _open_zip.cache_clear()


def _unpack(path: Path, members: _Members) -> bytes:
    member = members[-1]
    if member.flag_bits & _ENCRYPTED:
        raise InputError("The file is locked with a password.")
    if member.file_size > MAX_BYTES:
        raise InputError(f"The file is too large, at over {MAX_BYTES // 1_000_000} MB.")
    # Python unpacks the other methods without a limit, whatever size the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The file is compressed in an unusual way. Unpack its zip.")
    try:
        with _open_zip(path, members[:-1]).open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_ERRORS:
        raise InputError("The file is damaged in its zip.") from None
