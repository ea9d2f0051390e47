"""Ctrl-C, SIGTERM and a closed terminal unwind the stack, to clean up files and ffmpeg."""

import _thread
import signal
import sys
import threading
from traceback import walk_stack
from types import FrameType

received: list[int] = []  # a library may turn the interrupt into an error of its own


def install() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):  # no system has them all
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    sys.unraisablehook = _interrupt_again


def _interrupt(number: int, frame: FrameType | None) -> None:
    received.append(number)
    callers = (caller.f_code.co_qualname for caller, _ in walk_stack(frame))
    if any(name.startswith("ExtensionFileLoader.") for name in callers):
        _interrupt_soon()  # a compiled module may abort the process if its loading is cut short
    elif not isinstance(sys.exception(), KeyboardInterrupt):  # a second must not stop a clean-up
        raise KeyboardInterrupt


def _interrupt_soon() -> None:
    timer = threading.Timer(0.01, _thread.interrupt_main, [signal.Signals(received[0])])
    timer.daemon = True
    timer.start()


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a finalizer, and sprite caches run many."""
    if received and lost.exc_type is KeyboardInterrupt:
        _interrupt_soon()
    else:
        sys.__unraisablehook__(lost)
