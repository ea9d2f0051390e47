"""Lists what is in folders and zips, which are never unpacked to disk."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError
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

# A person's name may begin with a dot too. A tool's is a word or two in lower case.
_HIDDEN = re.compile(
    r"\.[a-z]+([-_][a-z]+)?|\.[_~].*|\.DS_Store"
    r"|__MACOSX|__pycache__|node_modules|venv|Thumbs\.db|desktop\.ini"
)
_NOT_OUTPUT = re.compile(
    r"(?is).*\.(py[cw]?|ipynb|java|class|jar|[ch](pp|xx|\+\+)?|cc|cs|[jt]sx?|mjs|go|rs|rb|php|kts?"
    r"|scala|swift|dart|lua|jl|r|m|hs|ml|pl|pro|lisp|scm|rkt|clj|pas|f90|asm|sh|bat|ps1"
    r"|exe|dll|so|o|obj|pdb|sln|\w+proj|iml|gradle|xml|toml|ya?ml|lock|md|tex|html?|css"
    r"|pdf|docx?|odt|rtf|pages|pptx?|xlsx?|png|jpe?g|gif|bmp|svg|heic|webp|mp4|mov"
    r"|rar|7z|tar|tgz|tar\.gz)"
    r"|(.*_)?(makefile|(readme|licen[cs]e|requirements|cmakelists)(\.txt)?)"
)
_COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # how a program starts on Linux and on macOS
_EMPTY = "There is no output to mark: it is empty."

_Members = tuple[zipfile.ZipInfo, ...]


class Entry(NamedTuple):
    """A file, or a folder that is empty or not opened: on disk, or in zips within zips."""

    path: Path  # on disk
    members: _Members = ()  # from the outermost zip inwards
    inner: tuple[str, ...] = ()  # the parts of its name within the zips
    is_folder: bool = False
    is_hidden: bool = False
    problem: str = ""  # why it cannot be marked

    @property
    def parts(self) -> tuple[str, ...]:
        return (*Path(os.path.normpath(self.path.absolute())).parts, *self.inner)

    def is_output(self) -> bool:
        """Whether it is a file other than source code, a document or a compiled program."""
        name = self.parts[-1]
        if self.is_folder or self.is_hidden or _NOT_OUTPUT.fullmatch(name):
            return False
        if "." not in name or name.endswith(".out"):
            with suppress(InputError, OSError), self.fetch().open("rb") as file:
                return file.read(4) not in _COMPILED
        return True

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


def entries_at(path: Path, pictures: Path | None) -> Iterator[Entry]:
    """What is at a path, without what an earlier marking left."""
    try:
        if path.is_dir():
            yield from _in_folder(path, pictures)
        elif not path.is_file():
            yield Entry(path, problem="This is not a plain file.")
        elif is_zip(path.name):
            yield from _Unzipper().entries(Entry(path))
        elif not _is_ours(path):
            yield Entry(path)
    except OSError as error:
        yield Entry(path, problem=f"It cannot be read: {error.strerror}.")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_hidden(name: str) -> bool:
    return bool(_HIDDEN.fullmatch(name))


def _is_ours(file: Path) -> bool:
    suffix = file.suffix.lower()
    return (suffix == ".csv" and is_report(file)) or (suffix == ".png" and is_picture(file))


def _in_folder(folder: Path, pictures: Path | None) -> Iterator[Entry]:
    children = sorted(folder.iterdir())
    if pictures and folder.resolve() == pictures.resolve():
        children = [each for each in children if each.suffix != ".png" and each.name[0] != "."]
    elif not children:
        yield Entry(folder, is_folder=True, problem=_EMPTY)
    for child in children:
        if is_hidden(child.name):
            yield Entry(child, is_folder=child.is_dir(), is_hidden=True)
        elif child.is_symlink() and child.is_dir():
            yield Entry(child, is_folder=True, problem="A link to a folder is not followed.")
        else:
            yield from entries_at(child, pictures)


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
            yield archive._replace(problem=_EMPTY)
        folders = {parts[:end] for parts, _ in members for end in range(len(parts))}
        for parts, member in members:
            entry = Entry(archive.path, (*archive.members, member), (*archive.inner, *parts))
            if is_hidden(parts[-1]):
                is_folder = not member.filename.endswith(parts[-1])
                yield entry._replace(is_folder=is_folder, is_hidden=True)
            elif member.filename.endswith(("/", "\\")):
                if parts not in folders:
                    yield entry._replace(is_folder=True, problem=_EMPTY)
            elif is_zip(parts[-1]):
                yield from self.entries(entry)
            else:
                yield entry

    def _admit(self, archive: Entry) -> list[tuple[tuple[str, ...], zipfile.ZipInfo]]:
        """A zip's members, each with the parts of its name."""
        if len(archive.members) >= MAX_NESTING:
            raise InputError(f"Zips are opened only {MAX_NESTING} deep. Unpack it.")
        members = _open_zip(archive.path, archive.members).infolist()
        files = self._files + len(members)
        if files > MAX_FILES:
            raise InputError(f"The zip is past the limit of {MAX_FILES:,} files. Unpack it.")
        named = [(parts, each) for each in members if (parts := _name_of(each))]
        sizes = (each.file_size for parts, each in named if not _NOT_OUTPUT.fullmatch(parts[-1]))
        size = self._bytes + sum(size for size in sizes if size <= MAX_BYTES)
        if size > MAX_UNPACKED:
            raise InputError(f"The zip is past the limit of {MAX_UNPACKED // 10**6:,} MB unpacked.")
        self._files = files
        self._bytes = size
        return sorted(named, key=lambda pair: pair[0])


def _name_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    """The parts of a member's name, as far as the first that is hidden."""
    name = utf8_name(member) or member.filename
    parts = tuple(part for part in re.split(r"[/\\]", name, maxsplit=50) if part.strip("."))
    ends = (end for end, part in enumerate(parts, 1) if is_hidden(part))
    return parts[: next(ends, None)]


def utf8_name(member: zipfile.ZipInfo) -> str | None:
    """A member's name if it is in UTF-8, which many programs write without saying so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode()
    return None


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
