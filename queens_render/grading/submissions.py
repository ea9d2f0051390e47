"""Finds the students from the shape of a class, and then each one's outputs."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from glob import glob
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError, quote, warn
from queens_render.files import file_path
from queens_render.grading.entries import Entry, entries_at, is_hidden, is_zip, utf8_name

# "Ada King_31_assignsubmission_file", as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
# "kingada_LATE_31_9052_out.txt" and "kingada_31_text.html"; or "anon_x7Yz2_9052_out.txt".
_CANVAS = re.compile(
    r"(?:LATE_)?(?P<name>[^A-Z\s]+?)(?:_LATE)?_(?P<id>\d+|(?<=anon_)[^\W_]{5})"
    r"_(?!\d\d?_\d)"  # the middle of a date
    r"(?:\d+_|(?:text|link)\.html$)"
)
_SUFFIX = re.compile(r"(?is)(?<=.)\.\d?[a-z][a-z0-9+]*(\.gz)?$")


class Student(NamedTuple):
    """A person or a group."""

    name: str
    id: str | None = None  # on Moodle or Canvas
    folder: tuple[str, ...] = ()  # tells namesakes apart where no platform does


class Submission(NamedTuple):
    """What one row is about."""

    entry: Entry
    student: Student
    short_name: str  # without the folders that the whole class shares

    @property
    def label(self) -> tuple[str, str | None, str]:
        file = "/".join((str(self.entry.path), *self.entry.inner))
        return self.student.name, self.student.id, file


def expand(names: Sequence[object]) -> list[Path]:
    """The paths that are named, with any wildcards that the shell left, as on Windows."""
    paths: list[Path] = []
    for path in map(file_path, names):
        found = [path] if os.path.lexists(path) else _matches(path)
        if not found:
            raise InputError(f"There is no file or folder {path}. Check the name.")
        paths += found
    return list(dict.fromkeys(paths))


def _matches(path: Path) -> list[Path]:
    """What * and ? stand for: even a student whose name begins with a dot, but nothing hidden."""
    pattern = str(path).replace("[", "[[]")
    found = map(Path, sorted(glob(pattern, recursive=True, include_hidden=True)))  # noqa: PTH207
    return [each for each in found if not any(map(is_hidden, {*each.parts} - {*path.parts}))]


def submissions_in(paths: Sequence[Path], pictures: Path | None) -> list[Submission]:
    """Every output, and one stand-in for each student who has none."""
    students: dict[Student, dict[object, Entry]] = defaultdict(dict)
    for entries, depth in _classes(paths, pictures):
        for student, entry in _owners(entries, depth):
            students[student][entry.parts, entry.members] = entry
    if not students:
        raise InputError("There is no file to mark. Name the students' files, folder or zip.")
    shared = _count_shared(Entry(path).parts for path in paths)
    submissions = [
        Submission(entry, student, "-".join(entry.parts[shared:]) or entry.parts[-1])
        for student, work in students.items()
        for entry in _outputs(work.values())
    ]
    if misread := next(filter(_may_be_misread, submissions), None):
        warn(
            f"{misread.entry.path} does not say which code page its names are in, so some may be "
            f"misspelt, such as {quote(misread.student.name)}. Unpack it on the computer that "
            "made it, or with 7-Zip or unzip set to that code page, and mark the folder."
        )
    return submissions


def _classes(paths: Sequence[Path], pictures: Path | None) -> Iterator[tuple[list[Entry], int]]:
    """Groups the paths into classes of students.

    Yields each class's entries, and how many path components come before a student's name. A folder
    or zip of many students' work is a class, and all other paths together form the last.
    """
    found = {path: list(entries_at(path, pictures)) for path in paths}
    insides = {path: _unwrapped(found[path], len(Entry(path).parts)) for path in paths}
    are_groups = sum(_holds_folders(*inside) for inside in insides.values()) > len(paths) / 2
    on_canvas = _on_canvas([path.name for path in paths]) if len(paths) > 1 else {}
    loose = {}
    for path, entries in found.items():
        if len(paths) == 1:
            is_class = path.is_dir() or any(entry.inner for entry in entries)
        elif are_groups and _holds_folders(*insides[path]):
            is_class = True
        else:
            is_class = sum(map(Entry.is_output, entries)) > 1
        if is_class and path.name not in on_canvas:
            yield insides[path]
        else:
            loose[path] = entries
    depth = _count_shared(Entry(path).parts[:-1] for path in loose)
    yield [entry for entries in loose.values() for entry in entries], depth


def _count_shared(names: Iterable[tuple[str, ...]]) -> int:
    """How many parts all names start with."""
    levels = map(set, zip(*names, strict=False))
    return len(list(takewhile(lambda level: len(level) == 1, levels)))


def _by_name(entries: list[Entry], depth: int) -> dict[str, list[Entry]]:
    """The entries under each name that is not hidden, at one depth."""
    groups = defaultdict(list)
    for entry in entries:
        if len(parts := entry.parts) > depth + entry.is_hidden:
            groups[parts[depth]].append(entry)
    return groups


def _is_file(work: list[Entry], depth: int) -> bool:
    """Whether the name that some entries have at a depth is a file's or a zip's."""
    parts = work[0].parts
    return is_zip(parts[depth]) or (len(parts) == depth + 1 and not work[0].is_folder)


def _unwrapped(entries: list[Entry], start: int) -> tuple[list[Entry], int]:
    """The entries and the depth inside the folders that all share. A lone file keeps its folder."""
    work, depth = entries, start
    while len(groups := _by_name(work, depth)) == 1:
        [(name, work)] = groups.items()
        if _CANVAS.match(name) and _is_file(work, depth) and not _on_moodle(work[0].parts):
            break  # a download with one student in it
        depth += 1
    return (work, depth) if groups else (entries, start)


def _holds_folders(entries: list[Entry], depth: int) -> bool:
    """Whether there are several folders or zips at a depth, and no other file."""
    firsts = [work[0] for work in _by_name(entries, depth).values()]
    return len(firsts) > 1 and all(each.is_folder or each.parts[depth + 1 :] for each in firsts)


def _owners(entries: list[Entry], depth: int) -> Iterator[tuple[Student, Entry]]:
    """Each entry of a class, with its student."""
    hidden = (each for each in entries if each.is_hidden and each.is_folder)
    for name in sorted({each.parts[-1] for each in hidden if len(each.parts) == depth + 1}):
        if name.startswith("."):
            warn(f"The folder {quote(name)} is hidden. If it is a student's, take off the dot.")
    groups = _by_name(entries, depth)
    on_canvas = _on_canvas(groups)
    for name, work in groups.items():
        inside = _unwrapped(work, depth + 1)
        if len({student.name for student in _on_canvas(_by_name(*inside)).values()}) > 1:
            yield from _owners(*inside)  # a whole download, beside other things
            continue
        stem = _SUFFIX.sub("", name) if _is_file(work, depth) else name
        folder = work[0].parts[:depth]
        student = on_canvas.get(name) or _on_moodle(folder) or Student(stem, folder=folder)
        yield from ((_on_moodle(entry.parts[depth:]) or student, entry) for entry in work)


def _on_moodle(parts: tuple[str, ...]) -> Student | None:
    """The student in a file's name or its folders'. Nothing else looks like Moodle's names."""
    match = next(filter(None, map(_MOODLE.match, parts)), None)
    return Student(match["name"], match["id"]) if match else None


def _on_canvas(names: Collection[str]) -> dict[str, Student]:
    """The student in each name, if the class is from Canvas.

    It is if most names have its form, and no student's or file's number is used for two.
    """
    matches = list(filter(None, map(_CANVAS.match, names)))
    students = {match.string: Student(match["name"], match["id"]) for match in matches}
    ids = {match["id"] for match in matches}
    numbers = {match[0] for match in matches}
    files = {_SUFFIX.sub("", name) for name in students}  # a zip may be unpacked beside itself
    is_numbered = len(ids) == len(set(students.values())) and len(numbers) == len(files)
    return students if is_numbered and len(students) > len(names) / 2 else {}


def _outputs(work: Collection[Entry]) -> list[Entry]:
    """One student's outputs; or else the first entry, with a note that there is none."""
    if outputs := list(filter(Entry.is_output, work)):
        return outputs
    first, *others = sorted(work, key=lambda entry: (entry.is_hidden, entry.is_folder))
    more = f" and {len(others):,} more" if others else ""
    note = f"There is no output to mark, only {quote(first.parts[-1])}{more}."
    return [first._replace(problem=first.problem or note)]


def _may_be_misread(submission: Submission) -> bool:
    """Whether a student's name comes from a zip that does not say how to read it."""
    name = submission.student.name
    members = (each for each in submission.entry.members if name in each.orig_filename)
    return not name.isascii() and not all(map(utf8_name, members))
