"""What every output of `render` is: a job, planned in full before anything is drawn."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ClassVar

from queens_render.export.result import Track, Written
from queens_render.frames import Reel
from queens_render.options import Options
from queens_render.staging import check_target, staged_file
from queens_render.timeline.clip import Clip, PictureLimit


class Job(ABC):
    honours: ClassVar[frozenset[str]]  # options, beyond those that choose the clip

    def __init__(self, path: Path, clip: Clip, options: Options) -> None:
        self.path, self.clip, self.options = path, clip, options

    @classmethod
    def limit(cls, options: Options) -> PictureLimit | None:
        """The longest clip that this format can take, if that is known without planning."""
        return None

    @staticmethod
    def check(path: Path) -> None:
        check_target(path)

    def staged(self) -> AbstractContextManager[Path]:
        return staged_file(self.path)

    @abstractmethod
    def write(self, draft: Path, track: Track) -> None: ...

    @abstractmethod
    def summary(self) -> Written: ...

    def review(self, written: Written) -> None:  # noqa: B027 (most have nothing to say)
        """Warn of anything about the result that the user should know."""


class PictureJob(Job):
    @staticmethod
    @abstractmethod
    def save(path: Path, reel: Reel) -> None:
        """The format's writer."""
