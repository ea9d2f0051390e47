"""Reading users' files, and writing outputs so that nothing is lost.

A file that the user names is replaced. Any other belongs to a series, such as the frames of a
folder, and is replaced or removed only if our record shows that we wrote those very bytes there.
"""

import io
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from queens_render.errors import InputError, WriteError, quote, warn

# On Windows, files would keep a private folder's access list after they had left it.
_PRIVATE_FOLDER = 0o777 if sys.platform == "win32" else 0o700
_DEFAULT_FOLDER = Path("output")  # where an output goes that has no name


def file_path(value: object) -> Path:
    """A user's file name as a path, with "~" expanded."""
    text = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise InputError(f"{quote(value)} is not a file name.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser fails on "~draft.gif")


@contextmanager
def as_text(stream: Any, errors: str = "strict") -> Iterator[TextIO]:
    """Decodes a binary stream of a user's: UTF-8, or the UTF-16 that PowerShell's > writes.

    It drops a byte order mark, ends every line in a line feed, and leaves the stream open.
    """
    if not hasattr(stream, "peek"):  # bytes in memory
        stream = io.BufferedReader(stream)
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors)
    try:
        yield text
    finally:
        text.detach()


def read_up_to(path: Path, most: int, cure: str) -> str:
    """A file's text. If it is longer than `most`, one character more is read, to show that.

    `cure` says what to do about a file that cannot be decoded.
    """
    try:
        with path.open("rb") as file, as_text(file) as text:
            return text.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. {cure}") from None


def check_target(target: Path, *, folder: bool = False) -> None:
    """Refuses a place that cannot take the output, before any work is spent on it."""
    with write_errors(target):
        is_right_kind = target.is_dir if folder else target.is_file
        if target.exists() and not is_right_kind():
            if target.is_dir():
                found = "a folder"
            elif folder:
                found = "a file"
            else:
                found = "not a plain file"
            raise WriteError(f"Cannot write {target}: it is {found}. Choose another name.")
        nearest = next((parent for parent in target.parents if parent.exists()), None)
        if nearest and not nearest.is_dir():
            raise WriteError(
                f"Cannot write {target}: {nearest} is a file, not a folder. Choose another place."
            )


def is_among(target: Path, others: Iterable[Path]) -> bool:
    """Whether a path leads to the same place as one of some others. None of them need exist."""
    return os.path.realpath(target) in map(os.path.realpath, others)


def check_not_an_input(target: Path, inputs: Iterable[Path]) -> None:
    """Refuses an output that would replace a file which the same command reads, by any name."""
    for source in inputs:
        is_stdin = str(source) == "-"
        with suppress(OSError):  # what does not exist cannot be lost
            if os.path.samestat(target.stat(), os.fstat(0) if is_stdin else source.stat()):
                name = "its standard input" if is_stdin else source
                raise InputError(
                    f"Writing {target} would replace {name}, which this command reads. "
                    "Give the output another name."
                )


class Recorded(NamedTuple):
    """What the record of a folder says about one file."""

    series: str = ""
    digest: str = ""  # of what we wrote; empty for a file that we kept for the user


class StagedFiles(ExitStack):
    """The outputs of one command. If the block succeeds, all are put in place; otherwise none."""

    def __init__(self) -> None:
        super().__init__()
        self._staged: list[tuple[Path, Path, str]] = []  # each with its target and its series
        self._leftovers: list[Path] = []

    def file(self, target: Path, series: str = "") -> Path:
        """A path to write to, which becomes `target`. One that the user named has no series."""
        check_target(target)
        self.enter_context(write_errors(target))
        if not series:
            series = "default" if target.parent == _DEFAULT_FOLDER else ""
            target = through_link(target)
        self.enter_context(_make_folder(target.parent))
        temporary = target.with_name(_temporary_name())
        self.callback(_discard, temporary)
        temporary.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        self._staged.append((temporary, target, series))
        return temporary

    def folder(self, target: Path, series: str) -> Path:
        """A folder to write to, whose files move into `target`."""
        check_target(target, folder=True)
        self.enter_context(write_errors(target))
        self.enter_context(_make_folder(target))
        temporary = target / _temporary_name()
        self.callback(shutil.rmtree, temporary, ignore_errors=True)
        temporary.mkdir(_PRIVATE_FOLDER)
        self._staged.append((temporary, target, series))
        return temporary

    def supersede(self, files: Iterable[Path]) -> None:
        """Names the files of an earlier run, which must not stay among the new ones."""
        self._leftovers += files

    def __exit__(self, *error: Any) -> bool:
        if not error[0]:
            self.callback(self._put_in_place)  # so that a failure here is cleaned up too
        return bool(super().__exit__(*error))

    def _put_in_place(self) -> None:
        new = {}
        for temporary, target, series in self._staged:
            for file in sorted(temporary.iterdir()) if temporary.is_dir() else [temporary]:
                new[target if file == temporary else target / file.name] = (file, series)
        _Swap(new).run([file for file in self._leftovers if file not in new])


class _Swap:
    """Moves old files aside and renames the temporary ones, or else undoes every step.

    The last rename is what decides, so a single file is replaced in one atomic step.
    """

    def __init__(self, new: dict[Path, tuple[Path, str]]) -> None:
        self._new = new  # by target: its temporary file and its series
        self._last = next(reversed(new), None)
        self._record = cache(read_record)
        self._entries: dict[Path, Recorded] = {}  # to be added to the records
        self._renamed: list[tuple[Path, Path]] = []
        self._kept: dict[Path, Path] = {}
        self._unwanted: list[Path] = []

    def run(self, leftovers: Iterable[Path]) -> None:
        try:
            for file in leftovers:
                with write_errors(file):
                    self._clear(file, self._entry(file))
            for target, (temporary, series) in self._new.items():
                with write_errors(target):
                    self._place(temporary, target, series)
            self._finish()
        except BaseException:
            if self._last and not self._new[self._last][0].exists():
                self._finish()
            else:
                self._undo()
            raise

    def _place(self, temporary: Path, target: Path, series: str) -> None:
        _copy_permissions(target, temporary)
        if series:
            entry = self._entries[target] = Recorded(series, _digest(temporary))
            self._clear(target, entry, self._entry(target))
        elif target != self._last and target.exists():
            self._remove(target)
        self._rename(temporary, target)

    def _clear(self, file: Path, *ours: Recorded) -> None:
        """Frees a name. The file is removed if it is one of ours, and otherwise kept."""
        if not os.path.lexists(file):
            return
        digest = _digest(file)
        if not digest or digest not in (entry.digest for entry in ours):
            endings = ("-kept" if number == 1 else f"-kept-{number}" for number in count(1))
            names = (file.with_stem(file.stem + ending) for ending in endings)
            kept = next(name for name in names if not (os.path.lexists(name) or name in self._new))
            self._kept[file] = kept
            self._entries[kept] = Recorded(ours[0].series)
            self._rename(file, kept)
        elif file != self._last:
            self._remove(file)

    def _entry(self, file: Path) -> Recorded:
        return self._record(file.parent).get(file.name, Recorded())

    def _remove(self, file: Path) -> None:
        self._unwanted.append(file.with_name(_temporary_name()))
        self._rename(file, self._unwanted[-1])

    def _rename(self, old: Path, new: Path) -> None:
        self._renamed.append((old, new))  # first, since an interruption may come at any moment
        old.replace(new)

    def _undo(self) -> None:
        for old, new in reversed(self._renamed):
            if not os.path.lexists(old):
                with suppress(OSError):
                    new.replace(old)

    def _finish(self) -> None:
        for file in self._unwanted:
            _discard(file)
        _add_to_records(self._entries)
        if self._kept:
            places = [f"{old} is now {new}" for old, new in self._kept.items()]
            more = f"; and {len(places) - 3:,} more likewise" if len(places) > 3 else ""
            warn(f"Kept what may be your own work: {'; '.join(places[:3])}{more}.")


@contextmanager
def staged_file(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` if the block succeeds."""
    with StagedFiles() as staged:
        yield staged.file(target)


def through_link(path: Path) -> Path:
    """The file that a link leads to, or the path itself if it is no link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def files_of(series: str, folder: Path) -> list[Path]:
    """The files of a series that we have written into a folder."""
    entries = read_record(folder).items()
    return [folder / name for name, entry in entries if entry.series == series and entry.digest]


def read_record(folder: Path) -> dict[str, Recorded]:
    """Our record of a folder, by file name. It is empty if it is lost or damaged."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        entries = json.loads(_record_path(folder).read_bytes())
        return {name: Recorded(*entry) for name, entry in entries.items()}
    return {}


def _add_to_records(entries: dict[Path, Recorded]) -> None:
    for folder in {file.parent for file in entries}:
        record = read_record(folder)
        record |= {file.name: entry for file, entry in entries.items() if file.parent == folder}
        present = {name: entry for name, entry in record.items() if os.path.lexists(folder / name)}
        # Without its record, the next run merely keeps more.
        with suppress(WriteError), staged_file(_record_path(folder)) as temporary:
            temporary.write_text(json.dumps(present))


def _record_path(folder: Path) -> Path:
    from platformdirs import user_state_path  # most commands do without it

    name = sha256(os.fsencode(os.path.realpath(folder))).hexdigest()
    return user_state_path("queens-render", appauthor=False) / "written" / f"{name}.json"


def _digest(file: Path) -> str:
    """The SHA-256 of a plain file, or "" for a link or whatever else cannot be read as one."""
    if file.is_file() and not file.is_symlink():
        with suppress(OSError), file.open("rb") as data:
            return file_digest(data, "sha256").hexdigest()
    return ""


def _discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


@contextmanager
def write_errors(target: Path) -> Iterator[None]:
    """Turns an OSError in the block into a WriteError that names the target."""
    try:
        yield
    except OSError as error:
        raise WriteError(
            f"Cannot write {target}: {error.strerror or error}. "
            "Check the name, the free space and your permissions, and that it is not in use."
        ) from error


def _copy_permissions(target: Path, temporary: Path) -> None:
    """Gives a temporary file the permissions of any file that it replaces."""
    if sys.platform != "win32" and target.exists():
        old = target.stat()
        mode = stat.S_IMODE(old.st_mode)
        with suppress(OSError):  # only a member of the group may
            os.chown(temporary, -1, old.st_gid)
        with suppress(OSError):  # only root may
            os.chown(temporary, old.st_uid, -1)
        if temporary.stat().st_gid != old.st_gid:  # another group gets no more than everyone had
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
        with suppress(OSError):  # some file systems have no modes
            temporary.chmod(mode)


@contextmanager
def _make_folder(folder: Path) -> Iterator[None]:
    """Makes a folder and its parents, and removes the new ones if the block fails."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        with suppress(OSError):
            for path in new:
                path.rmdir()
        raise


def _temporary_name() -> str:
    return f".queens-{os.urandom(6).hex()}.part"
