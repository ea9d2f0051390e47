"""Reading users' files, and writing outputs so that a failure loses nothing."""

import io
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from queens_render.errors import InputError, WriteError, quote

# On Windows, files would keep a private folder's access list after they had left it.
_PRIVATE_FOLDER = 0o777 if sys.platform == "win32" else 0o700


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


@contextmanager
def staged_file(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` if the block succeeds."""
    check_target(target)
    final = Path(os.path.realpath(target))  # write through a link, not over it
    with write_errors(target), _make_folder(final.parent):
        draft = final.with_name(_draft_name())
        try:
            draft.touch(0o600 if final.exists() else 0o666, exist_ok=False)
            yield draft
            _put_in_place(draft, final)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def staged_folder(target: Path) -> Iterator[Path]:
    """A folder to write to, whose files move into `target` if the block succeeds."""
    check_target(target, folder=True)
    with write_errors(target), _make_folder(target):
        draft = target / _draft_name()
        try:
            draft.mkdir(_PRIVATE_FOLDER)
            yield draft
            for file in sorted(draft.iterdir()):
                _put_in_place(file, target / file.name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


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


def _put_in_place(draft: Path, final: Path) -> None:
    """Renames a draft, which takes the permissions of any file that it replaces."""
    if sys.platform != "win32" and final.exists():
        old = final.stat()
        mode = stat.S_IMODE(old.st_mode)
        with suppress(OSError):  # only a member of the group may
            os.chown(draft, -1, old.st_gid)
        with suppress(OSError):  # only root may
            os.chown(draft, old.st_uid, -1)
        if draft.stat().st_gid != old.st_gid:  # another group gets no more than everyone had
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
        with suppress(OSError):  # some file systems have no modes
            draft.chmod(mode)
    draft.replace(final)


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


def _draft_name() -> str:
    return f".queens-{os.urandom(6).hex()}.part"
