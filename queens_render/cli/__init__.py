"""The command line: words to options, errors to messages. The only code that prints."""

import io
import sys

from queens_render.cli import interrupts
from queens_render.cli.commands import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack Chinese, or even Czech
            stream.reconfigure(errors="backslashreplace")
    interrupts.install()
    app(prog_name="queens-render", windows_expand_args=False)  # a title may hold * or $
