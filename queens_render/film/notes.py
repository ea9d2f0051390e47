"""A narrated scene on paper: as the pages of a deck, or as notes to read.

Both come from `_walk`, which stops wherever something is said, or the film itself stops to
explain. They differ in which neighbouring stops they merge.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby
from typing import Any, NamedTuple

from queens_render.draw.panels import Caption
from queens_render.draw.parts import Contents
from queens_render.draw.style import Style
from queens_render.draw.text import join_text
from queens_render.film.movie import Movie
from queens_render.film.scene import Phrase, Scene, Shot, Stage, Subject, format_time

_FULL_PAGE = 8.5  # seconds of reading

_Phrases = list[list[Shot[Any]]]  # the shots of each phrase


class Note(NamedTuple):
    """One picture, and what is said over it."""

    scene: int  # its index
    shot: Shot[Any]
    sentences: Sequence[str]
    is_question: bool
    contents: Contents

    @property
    def words(self) -> str:
        return reduce(join_text, self.sentences) if self.sentences else ""


class Section(NamedTuple):
    """A chapter's notes. A lecture without chapters is one section with no name."""

    name: str
    seconds: float  # at which it begins in the film
    notes: list[Note]

    @property
    def clock(self) -> str:
        return format_time(self.seconds)


class _Stop(NamedTuple):
    """A still picture with the outlines of all that its words point at, and those words."""

    shot: Shot[Any]
    words: Caption | None  # None where nothing is said
    sentences: tuple[str, ...]

    @property
    def caption(self) -> Caption | None:
        return self.words or self.shot.caption

    @property
    def is_question(self) -> bool:
        return bool(self.shot.phrase and self.shot.phrase.is_question)


def as_pages(scene: Scene[Subject]) -> Scene[Subject]:
    """The scene with one silent, still shot for each page of a deck."""
    stops = _walk(scene, partial(_merge_pages, scene.stage.style), whole_sentences=False)
    pages = [stop.shot._replace(caption=stop.caption) for stop in stops]
    return replace(scene, shots=pages, motion=iter, sounds=())


def sections(movie: Movie) -> list[Section]:
    """A lecture's notes, chapter by chapter."""
    found: list[Section] = []
    for index, (scene, begin) in enumerate(zip(movie.scenes, movie.starts, strict=True)):
        name = next((chapter.text for chapter in scene.chapters), "")
        if name or not found:
            found.append(Section(name, float(begin / movie.rate), []))
        found[-1].notes.extend(_notes(index, scene))
    return found


def pictures_of(movie: Movie, notes: Sequence[Note]) -> Movie:
    """The movie with just the notes' pictures, in their order."""
    scenes = [
        replace(scene, shots=[note.shot for note in notes if note.scene == index], motion=iter)
        for index, scene in enumerate(movie.scenes)
    ]
    return replace(movie, scenes=scenes)


def _notes(index: int, scene: Scene[Any]) -> Iterator[Note]:
    """A scene's notes. A question gets no picture if the scene's own would show the answer."""
    camera = scene.camera()
    stops = _walk(scene, _merge_notes, whole_sentences=True)
    tells_answer = not (scene.question or scene.runs_by_itself)
    if tells_answer and stops[-1].is_question:
        stops.append(_Stop(stops[-1].shot._replace(phrase=None, caption=None), None, ()))
    for stop in stops:
        shot = stop.shot
        if shot.phrase and shot.phrase.is_printed:  # here the words are text beside the picture
            shot = shot._replace(caption=None)
        contents = Contents() if tells_answer and stop.is_question else camera.contents(shot)
        yield Note(index, shot, stop.sentences, stop.is_question, contents)


def _merge_pages(style: Style, last: _Stop, new: _Stop) -> _Stop | None:
    """Short sentences over one picture share a page, unless one of them points."""
    if not new.shot.phrase:
        return None if new.sentences else last
    if last.shot.pointed or new.shot.pointed or not (last.caption and new.caption):
        return None
    both = _join(last.caption, new.caption)
    if (
        both
        and last.caption.sign == both.sign
        and style.words.reading_seconds(both.text) <= _FULL_PAGE
    ):
        return new._replace(words=both)
    return None


def _merge_notes(last: _Stop, new: _Stop) -> _Stop | None:
    """Sentences over one picture make one note, until a question or a new outline parts them."""
    if not new.sentences:
        return last
    if last.is_question == new.is_question and new.shot.pointed in ((), last.shot.pointed):
        words = _join(last.words, new.words) or new.words
        return _Stop(last.shot, words, last.sentences + new.sentences)
    return None


def _walk(
    scene: Scene[Any], merge: Callable[[_Stop, _Stop], _Stop | None], whole_sentences: bool
) -> list[_Stop]:
    """A stop for each sentence or phrase, each of the film's own stops, and its last picture.

    A sentence that points is always kept whole. `merge` makes one stop of two neighbours that
    show the same subject, or returns None to keep both.
    """
    stops: list[_Stop] = []
    for sentence in _sentences(scene):
        is_whole = whole_sentences or any(shot.pointed for shots in sentence for shot in shots)
        for phrases in [sentence] if is_whole else [[shots] for shots in sentence]:
            stop = _stop(scene.stage, phrases)
            is_same = stops and stops[-1].shot.subject == stop.shot.subject
            if is_same and (both := merge(stops[-1], stop)):
                stops[-1] = both
            else:
                stops.append(stop)
    return stops


def _sentences(scene: Scene[Any]) -> list[_Phrases]:
    """The scene's shots, by sentence or by the caption of a silent stop, and its silent end."""

    def told(shot: Shot[Any]) -> object:
        return shot.phrase or (shot.is_stop and (shot.caption or scene.stage.caption(shot)).text)

    sentences: list[_Phrases] = []
    for words, shots in groupby(scene.shots, told):
        if not (isinstance(words, Phrase) and words.continues):
            sentences.append([])
        sentences[-1].append(list(shots))
    return [each for each in sentences if told(each[0][0]) or each is sentences[-1]]


def _stop(stage: Stage[Any], phrases: _Phrases) -> _Stop:
    shots = [shot for each in phrases for shot in each]
    pointing = [shot for shot in shots if shot.pointed]
    chosen = shots[-1]
    if pointing and chosen.phrase and not chosen.phrase.waits:  # the picture has run on by then
        chosen = next(shot for shot in pointing if shot.pointed == pointing[-1].pointed)
    elif chosen.phrase and chosen.phrase.is_question and not chosen.phrase.waits:
        chosen = shots[0]  # before it runs on to the answer
    words = None
    for each in phrases:
        part = _caption(each[0].phrase)
        words = _join(words, part) or part
    targets = tuple(dict.fromkeys(target for shot in pointing for target in shot.pointed))
    still = chosen._replace(ticks=1, pointed=targets)
    if chosen.is_stop and not chosen.phrase:
        text = stage.caption(chosen).text + stage.style.words.language.full_stop
        return _Stop(still, None, (text,))
    return _Stop(still, words, (words.text,) if words else ())


def _caption(phrase: Phrase | None) -> Caption | None:
    if not (phrase and phrase.text):
        return None
    pointed = tuple(pointer.words for pointer in phrase.pointers if pointer.targets)
    return Caption(phrase.text, "ask" if phrase.is_question else "say", pointed=pointed)


def _join(first: Caption | None, second: Caption | None) -> Caption | None:
    """Two captions as one, or None unless both have words."""
    if not (first and first.text and second and second.text):
        return None
    before = len("".join(first.text.split()))
    moved = (range(before + span.start, before + span.stop) for span in second.pointed)
    return second._replace(
        text=join_text(first.text, second.text), pointed=(*first.pointed, *moved)
    )
