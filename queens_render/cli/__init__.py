"""The command line: words to options, errors to messages. The only code that prints."""

import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(50_000)  # we make few cycles, and it would walk each module as it loads
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts threads that we never use
    try:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # Windows would redirect in its code page
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        from queens_render.cli import interrupts

        interrupts.install()
        from queens_render.cli.commands import app

        app(prog_name="queens-render", windows_expand_args=False)  # a title may hold * or $
    except KeyboardInterrupt:  # before any command has begun
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
