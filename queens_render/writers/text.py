"""Writes plain text: a table as CSV, and a lecture's transcript."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from queens_render.film.movie import Movie
from queens_render.film.notes import Note, sections

_BETWEEN_SENTENCES = re.compile(r"(?<=[.。]) ")


def write_csv(path: Path, movie: Movie) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for scene in movie.scenes:
            csv.writer(file).writerows(scene.rows)


def write_transcript(path: Path, movie: Movie) -> None:
    """Writes what a lecture says and shows, under a heading for each chapter."""
    paragraphs = [movie.title] if movie.title else []
    for section in sections(movie):
        if section.name:
            heading = f"{section.clock} {section.name}"
            paragraphs.append(f"\n{heading}\n{'-' * len(heading)}")
        paragraphs += _paragraphs(section.notes)
    path.write_text("\n\n".join(paragraphs).lstrip("\n") + "\n", "utf-8", newline="\n")


def _paragraphs(notes: Sequence[Note]) -> Iterator[str]:
    """A paragraph for each note: the parts of its picture that changed, and then its words."""
    previous: Note | None = None
    for note in notes:
        contents = note.contents
        before = previous.contents if previous and previous.scene == note.scene else None
        new = _changes(contents.paragraphs, before.paragraphs if before else [])
        description = " ".join(filter(None, (*new, contents.pointed)))
        lines = [f"[{description}]"] if description else []
        for region in () if before else contents.regions:
            code = region.code.lines if region.code else ()
            lines += [f"  {number:2} {line.text}" for number, line in enumerate(code, 1)]
        if paragraph := "\n".join(filter(None, (*lines, note.words))):
            yield paragraph
        previous = note


def _changes(now: Sequence[str], before: Sequence[str]) -> Iterator[str]:
    """Each paragraph that has changed, whole. If it has only gained sentences, just those."""
    for paragraph, old in zip(now, chain(before, repeat("")), strict=False):
        if paragraph not in before:
            sentences = _BETWEEN_SENTENCES.split(paragraph)
            known = _BETWEEN_SENTENCES.split(old)
            is_longer = set(known) <= set(sentences)
            yield " ".join(each for each in sentences if not (is_longer and each in known))
