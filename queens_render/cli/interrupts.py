"""Ctrl-C and SIGTERM unwind the stack, so that drafts and ffmpeg are cleaned up."""

import _thread
import signal
import sys
import threading
from types import FrameType

received: list[int] = []  # a library may turn the interrupt into an error of its own


def install() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    sys.unraisablehook = _interrupt_again


def _interrupt(number: int, frame: FrameType | None) -> None:
    received.append(number)
    if not isinstance(sys.exception(), KeyboardInterrupt):  # a second one must not stop a clean-up
        raise KeyboardInterrupt


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a finalizer, and sprite caches run many."""
    if received and lost.exc_type is KeyboardInterrupt:
        timer = threading.Timer(0.01, _thread.interrupt_main, [signal.Signals(received[0])])
        timer.daemon = True
        timer.start()
    else:
        sys.__unraisablehook__(lost)
