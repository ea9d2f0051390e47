"""A narrated scene on paper: as pages of a deck, or as notes to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Generic, NamedTuple

from queens_render.draw.panels import Caption
from queens_render.draw.parts import Contents
from queens_render.draw.text import rejoined
from queens_render.film.movie import Movie
from queens_render.film.scene import Phrase, Scene, Shot, Subject, clock

Runs = Sequence[Sequence[Shot[Subject]]]  # the shots of each phrase of one sentence


class Stop(NamedTuple, Generic[Subject]):
    shot: Shot[Subject]  # at rest, with all the marks of its words
    words: Caption | None  # None where nothing is said


def stops(scene: Scene[Subject], whole_sentences: bool = False) -> Iterator[Stop[Subject]]:
    """A stop for each sentence that points, each other phrase, and the scene's last picture."""
    sentences: list[list[list[Shot[Subject]]]] = []
    for phrase, run in groupby(scene.shots, lambda shot: shot.phrase):
        if not (phrase and phrase.continues):
            sentences.append([])
        sentences[-1].append(list(run))
    for runs in sentences:
        if not (runs[0][0].phrase or runs is sentences[-1]):
            continue
        if whole_sentences or any(shot.pointed for run in runs for shot in run):
            yield _stop(runs)
        else:
            yield from (_stop([run]) for run in runs)


def _stop(runs: Runs[Subject]) -> Stop[Subject]:
    shots = [shot for run in runs for shot in run]
    marked = [shot for shot in shots if shot.pointed]
    chosen = shots[-1]
    if marked and chosen.phrase and not chosen.phrase.waits:  # the picture has run on by then
        chosen = next(shot for shot in marked if shot.pointed == marked[-1].pointed)
    words = None
    for run in runs:
        part = _words(run[0].phrase)
        words = joined(words, part) or part
    targets = tuple(dict.fromkeys(target for shot in marked for target in shot.pointed))
    return Stop(chosen._replace(ticks=1, fraction=1.0, pointed=targets), words)


def _words(phrase: Phrase | None) -> Caption | None:
    if not (phrase and phrase.text):
        return None
    pointed = tuple(pointer.words for pointer in phrase.pointers if pointer.targets)
    return Caption(phrase.text, "ask" if phrase.is_question else "say", pointed=pointed)


def joined(first: Caption | None, second: Caption | None) -> Caption | None:
    """Two captions as one, or None unless both have words."""
    if not (first and first.text and second and second.text):
        return None
    before = len("".join(first.text.split()))
    moved = (range(before + span.start, before + span.stop) for span in second.pointed)
    return second._replace(text=rejoined(first.text, second.text), pointed=(*first.pointed, *moved))


_FULL_PAGE = 8.5  # seconds of reading


def as_pages(scene: Scene[Subject]) -> Scene[Subject]:
    """A sentence that points has a page of its own. Short ones over one picture share a page."""
    reading_seconds = scene.stage.style.words.reading_seconds
    pages: list[Shot[Subject]] = []
    for stop, words in stops(scene):
        shot = stop._replace(caption=words or stop.caption)
        is_same = bool(pages) and _look_alike(pages[-1], shot)
        may_join = is_same and shot.phrase and not (shot.pointed or pages[-1].pointed)
        both = joined(pages[-1].caption, shot.caption) if may_join else None
        if both and reading_seconds(both.text) <= _FULL_PAGE:
            pages[-1] = shot._replace(caption=both)
        elif shot.phrase or not is_same:
            pages.append(shot)
    return replace(scene, shots=pages, motion=iter, sounds=())


def _look_alike(one: Shot[Subject], other: Shot[Subject]) -> bool:
    signs = {shot.caption.sign if shot.caption else "" for shot in (one, other)}
    return one.subject == other.subject and (len(signs) == 1 or not other.phrase)


class Note(NamedTuple):
    """One picture, and what is said over it."""

    scene: int  # its index
    shot: Shot[Any]
    words: str
    is_question: bool
    contents: Contents


class Section(NamedTuple):
    """A chapter. A lecture without chapters is one section with no name."""

    name: str
    seconds: float  # at which it begins in the film
    notes: list[Note]

    @property
    def clock(self) -> str:
        return clock(self.seconds)


def sections(movie: Movie) -> list[Section]:
    found: list[Section] = []
    for index, (scene, start) in enumerate(zip(movie.scenes, movie.starts, strict=True)):
        name = next((chapter.text for chapter in scene.chapters), "")
        if name or not found:
            found.append(Section(name, float(start / movie.rate), []))
        found[-1].notes.extend(_notes(index, scene))
    return found


def _notes(index: int, scene: Scene[Any]) -> Iterator[Note]:
    """Sentences over the very same picture make one note."""
    painter = scene.painter()
    notes: list[Note] = []
    for shot, said in stops(scene, whole_sentences=True):
        if shot.phrase and shot.phrase.is_printed:  # here the words are text beside the picture
            shot = shot._replace(caption=None)
        words = said.text if said else ""
        is_question = bool(shot.phrase and shot.phrase.is_question)
        last = notes[-1] if notes else None
        is_same = last and last.shot.subject == shot.subject
        if last and is_same and not words:
            continue
        if (
            last
            and is_same
            and last.is_question == is_question
            and shot.pointed in ((), last.shot.pointed)
        ):
            notes[-1] = last._replace(words=rejoined(last.words, words).strip())
        else:
            notes.append(Note(index, shot, words, is_question, painter.contents(shot)))
    return iter(notes)


def pictures_of(movie: Movie, notes: list[Note]) -> Movie:
    """The movie with just the notes' pictures, in their order."""
    scenes = [
        replace(scene, shots=[note.shot for note in notes if note.scene == index], motion=iter)
        for index, scene in enumerate(movie.scenes)
    ]
    return replace(movie, scenes=scenes)
