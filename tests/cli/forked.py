"""The command in a process of its own, forked from one that has loaded the libraries already."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from pathlib import Path
from tempfile import NamedTemporaryFile

from queens_render.cli import console, main

LOADED = ["pikepdf", "pptx", "tests.cli.preloaded"]


class Forked:
    """With `unending`, it never gets past its last step, so a signal cannot come too late."""

    def __init__(self, line, env=(), largest_file=None, unending=False):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LOADED)
        self._stderr = NamedTemporaryFile()  # noqa: SIM115 (closed by `wait`)
        self.has_drawn = context.Event() if unending else None
        settings = (line, dict(env), largest_file, self._stderr.name, self.has_drawn)
        self.process = context.Process(target=_run, args=settings, daemon=True)
        self.process.start()

    def wait(self):
        """The exit code, and what it wrote to stderr."""
        self.process.join(60)
        with self._stderr:
            return self.process.exitcode, self._stderr.read().decode()


def _hold_back(has_drawn):
    """Sets the event once a writer has taken its first frames, and waits in place of renaming."""

    def track(self, items, total, task):
        for index, item in enumerate(items):
            if index == min(2, total - 1) and Path(task).suffix:
                has_drawn.set()
            yield item

    console.Console.track = track
    Path.replace = lambda *_: threading.Event().wait()


def _run(line, env, largest_file, stderr, has_drawn):
    import resource

    os.setsid()
    os.environ.update(env)
    os.dup2(os.open(stderr, os.O_WRONLY), 2)
    for number in (signal.SIGINT, signal.SIGHUP):  # a test runner in the background ignores these
        signal.signal(number, signal.SIG_DFL)
    if has_drawn:
        _hold_back(has_drawn)
    if largest_file:
        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as stop:
        code = stop.code
    gc.collect()  # finalizers may complain, as they would at a real exit
    sys.exit(code)
