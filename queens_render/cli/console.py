"""Messages, progress bars and exit codes."""

import errno
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

import typer

from queens_render.cli import interrupts
from queens_render.errors import QueensError, QueensWarning, WriteError
from queens_render.options import DECLARED
from queens_render.reporting import Item, Result, Watcher, watcher

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.3  # seconds of searching before a bar is worth showing


class Console(Watcher):
    """Progress goes to stderr, and only on a terminal."""

    def __init__(self, quiet: bool, opens: bool) -> None:
        self._quiet = quiet
        self._opens = opens  # each file that a command writes
        self._visible = not quiet and sys.stderr.isatty()
        self._bar: Progress | None = None
        self._drawing = False
        self._last_output = monotonic()

    def searched(self, count: int, of: str = "events") -> None:
        if self._visible and not self._drawing and monotonic() - self._last_output > _PATIENCE:
            text = f"Searching: {count:,} {of}"
            bar = self._bar or self._open(text, None)
            bar.update(bar.task_ids[0], description=text)

    def track(self, items: Iterable[Item], total: int, task: str) -> Iterable[Item]:
        return self._tracked(items, total, task) if self._visible and total > 1 else items

    def _tracked(self, items: Iterable[Item], total: int, task: str) -> Iterator[Item]:
        bar = self._open(task, total)
        self._drawing = True
        yield from bar.track(items, total, task_id=bar.task_ids[0])
        self._drawing = False
        self.clear()

    def _open(self, text: str, total: int | None) -> "Progress":
        from rich import console, progress

        self.clear()
        time = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
        self._bar = bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            time,
            progress.TextColumn("left" if total else ""),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(_harmless(text), total=total)
        bar.start()
        return bar

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
        self._last_output = monotonic()

    def print(self, text: str) -> None:
        if sys.stdout.isatty():
            self.clear()
        try:
            print(_harmless(text), flush=True)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
            if error.errno in (errno.EPIPE, errno.EINVAL):  # `solve | head` ends quietly
                raise typer.Exit from None
            raise WriteError(
                f"Cannot print: {error.strerror}. Send the output elsewhere."
            ) from None

    def complain(self, text: str) -> None:
        self.clear()
        print(_harmless(text), file=sys.stderr)

    def finish(self, result: Result, aside: bool = False) -> None:
        """`aside` reports on stderr, for a command whose stdout is data."""
        if not self._quiet:
            (self.complain if aside else self.print)(str(result))
        for file in result.files if self._opens else ():
            if file.bytes is None:
                self.complain(f"Warning: --open has nothing to open: {file.path} was not written.")
            elif not _launch(str(file.path.absolute())):
                self.complain(f"Warning: found no program to open {file.path}. Open it yourself.")


def _harmless(text: str) -> str:
    """Users' files and names can hold control characters, which a terminal would obey."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda sign: repr(sign[0])[1:-1], text)


def _launch(path: str) -> bool:
    try:
        if sys.platform == "win32":  # Typer would run `start`, which is no program
            os.startfile(path)
            return True
        return typer.launch(path) == 0
    except OSError:
        return False


def as_flag(name: str, value: str) -> str:
    """How the command line writes an option."""
    return f"{DECLARED[name].flags[0]} {value}".rstrip()


@contextmanager
def session(console: Console) -> Iterator[None]:
    """Runs a command: warnings become lines, and errors a plain message and an exit code."""
    watching = watcher.set(console)

    def fail(message: str, code: int) -> NoReturn:
        console.complain(message)
        raise typer.Exit(code)

    def show(message: Warning | str, *_: object, **__: object) -> None:
        text = message.message.spelt(as_flag) if isinstance(message, QueensWarning) else message
        console.complain(f"Warning: {text}")

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", QueensWarning)
            warnings.showwarning = show
            yield
    except (Exception, KeyboardInterrupt) as error:
        if interrupts.received:
            fail("Interrupted. No unfinished file was kept.", 128 + interrupts.received[0])
        if isinstance(error, QueensError):
            fail(
                f"Error: {error.message.spelt(as_flag)}", 1 if isinstance(error, WriteError) else 2
            )
        raise
    finally:
        watcher.reset(watching)
        console.clear()
