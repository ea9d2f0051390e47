"""The command in a process of its own, forked from one that has loaded the libraries already.

Windows cannot fork, so there each process starts afresh.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from pathlib import Path
from tempfile import mkstemp

from queens_render.cli import console, main

LOADED = ["pikepdf", "pptx", "tests.cli.preloaded"]
IS_WINDOWS = sys.platform == "win32"
HANG_UP = "SIGBREAK" if IS_WINDOWS else "SIGHUP"  # what a closed terminal sends


class Forked:
    """With `unending`, it never gets past its last step, so a signal cannot come too late."""

    def __init__(self, line, env=(), largest_file=None, unending=False):
        context = multiprocessing.get_context("spawn" if IS_WINDOWS else "forkserver")
        context.set_forkserver_preload(LOADED)
        descriptor, self._stderr = mkstemp()
        os.close(descriptor)
        self._signals = context.SimpleQueue()
        self.has_drawn = context.Event() if unending else None
        settings = (line, dict(env), largest_file, self._stderr, self.has_drawn, self._signals)
        self.process = context.Process(target=_run, args=settings, daemon=True)
        self.process.start()

    def send_signal(self, number):
        if IS_WINDOWS:  # a real Ctrl-C would reach every process of the console, pytest too
            self._signals.put(number)
        else:
            os.kill(self.process.pid, number)

    def wait(self):
        """The exit code, and what it wrote to stderr."""
        self.process.join(60)
        text = Path(self._stderr).read_text("utf-8")
        Path(self._stderr).unlink()
        return self.process.exitcode, text


def _hold_back(has_drawn):
    """Sets the event once a writer has taken its first frames, and waits in place of renaming."""

    def track(self, items, total, task):
        for index, item in enumerate(items):
            if index == min(2, total - 1) and Path(task).suffix:
                has_drawn.set()
            yield item

    def never_finish(*_):
        while True:
            time.sleep(0.01)

    console.Console.track = track
    Path.replace = never_finish


def _run(line, env, largest_file, stderr, has_drawn, signals):
    if IS_WINDOWS:  # which raises a console's signals in a new thread, too
        threading.Thread(target=lambda: signal.raise_signal(signals.get()), daemon=True).start()
    else:
        os.setsid()
    os.environ.update(env)
    os.dup2(os.open(stderr, os.O_WRONLY), 2)
    sys.stderr = os.fdopen(2, "w", 1, closefd=False)  # Windows' own stays bound to its console
    for name in ("SIGINT", HANG_UP):  # a test runner in the background ignores these
        signal.signal(signal.Signals[name], signal.SIG_DFL)
    if has_drawn:
        _hold_back(has_drawn)
    if largest_file:
        import resource

        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as stop:
        code = stop.code
    gc.collect()  # finalizers may complain, as they would at a real exit
    sys.exit(code)
