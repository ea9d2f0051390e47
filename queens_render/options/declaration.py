"""What is declared of each option."""

from collections.abc import Callable
from typing import NamedTuple

from queens_render.options import values


class Option(NamedTuple):
    """The declaration of one option. Its name is that of its field in `Options`.

    `commands`, `scenes` and `formats` say who takes it: some names, "all", or "all but" some names.
    A format is named by its kind or its suffix.
    """

    heading: str  # in the help
    usage: str  # the flags, and what they take in capitals: "-n --queens N"
    help: str
    parse: Callable[[object], object] = values.switch
    commands: str = ""
    scenes: str = ""
    formats: str = "all"
    key: str = ""  # in a script, if that is not its name
    is_for_whole_film: bool = False  # a script sets it above its scenes
    is_for_terminal: bool = False  # Python has no such keyword
    chooses_search: bool = False  # Python passes a Trace in its place

    @property
    def flags(self) -> list[str]:
        return [word for word in self.usage.split() if word.startswith("-")]

    @property
    def metavar(self) -> str:
        """What the option takes, as the help shows it. A switch takes nothing."""
        return "".join(self.usage.split()[len(self.flags) :])
