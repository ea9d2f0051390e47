"""Running ffmpeg so that it neither hangs, nor fails silently, nor outlives us."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import imageio_ffmpeg

from queens_render.errors import WriteError

CURE = "Reinstall imageio-ffmpeg, or correct IMAGEIO_FFMPEG_EXE if you set it."
_BUFFER_BYTES = 1 << 20


def file_url(path: Path) -> str:
    """The path as a URL, which keeps ffmpeg from reading a name as an option or a protocol."""
    return f"file:{path.absolute()}"


def run(arguments: Sequence[str], chunks: Iterable[bytes | memoryview]) -> str:
    """Runs ffmpeg on the chunks, and returns the end of its log. Its failure is an OSError."""
    with tempfile.TemporaryFile() as log:  # an undrained pipe would block it
        process, pipe = _start(arguments, log)
        delivered = False
        try:
            delivered = _feed(pipe, chunks)
            status = process.wait()
        finally:
            process.kill()
            process.wait()
            with suppress(OSError):
                pipe.close()
        if status or not delivered:
            raise OSError(f"ffmpeg stopped with status {status}: {_last_words(log)}")
        return _tail(log)


def _start(arguments: Sequence[str], log: IO[bytes]) -> tuple["subprocess.Popen[bytes]", IO[bytes]]:
    """Starts ffmpeg, and returns its process and the stream that feeds it."""
    theirs, ours = _channel()
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-nostats", *arguments]
        process = subprocess.Popen(command, stdin=theirs, stdout=log, stderr=log)
    except (OSError, RuntimeError) as error:
        os.close(ours)
        raise WriteError(f"Cannot start ffmpeg: {error}. {CURE}") from error
    finally:
        os.close(theirs)
    return process, os.fdopen(ours, "wb")


def _channel() -> tuple[int, int]:
    """Opens a channel to ffmpeg, and returns its reading and writing ends.

    On Linux it is a socket pair, because the two ends of a pipe wait for each other's lock.
    """
    if sys.platform != "linux":
        return os.pipe()
    reading, writing = socket.socketpair()
    writing.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
    return reading.detach(), writing.detach()


def _feed(pipe: IO[bytes], chunks: Iterable[bytes | memoryview]) -> bool:
    """Writes the chunks to ffmpeg, and returns False if it stopped reading.

    Windows reports that as EINVAL, not as a broken pipe.
    """
    for chunk in chunks:
        try:
            pipe.write(chunk)
            pipe.flush()
        except OSError:
            return False
    pipe.close()
    return True


def _tail(log: IO[bytes], size: int = 4000) -> str:
    log.seek(max(0, log.seek(0, 2) - size))
    return log.read().decode(errors="replace")


def _last_words(log: IO[bytes]) -> str:
    """The last lines of ffmpeg's log, joined for a message."""
    lines = _tail(log, 400).strip().splitlines()
    return " / ".join(lines[-3:]) or "it gave no reason"
