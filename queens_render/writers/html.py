"""Writes web pages that hold all they need, and among them a lecture's page of notes."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from html import escape
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from PIL import Image, ImageChops, ImageOps

from queens_render.draw.parts import bounding_box
from queens_render.draw.sprites import Box
from queens_render.draw.style import DARK, LIGHT, Style, Theme
from queens_render.draw.text import join_text
from queens_render.errors import Message
from queens_render.film.movie import LectureMovie, Movie, Page
from queens_render.film.notes import Note, Section, pictures_of, sections
from queens_render.writers import ffmpeg
from queens_render.writers.subtitles import srt_blocks, vtt_text

_MOST_BYTES = 4_000_000
_LONG_SIDE = 1440  # of a frame, at which a poster or a slide is still readable
_QUALITY = 45
_MARGIN = 24  # around a picture, at 1080p
_FILMS = (".mp4", ".webm")
_ITEM = re.compile(r"[-*•–] |[(（]?(?P<number>\d{1,2})(?:[.)] |[、）]|\.(?=[一-鿿]))")


def write_page(path: Path, style: Style, title: str, body: str, name: str) -> None:
    """Writes a page with web/NAME.css inside it, and web/NAME*.js in order as one module.

    `title` is plain text, and `body` is HTML.
    """
    web = {each.name: each for each in files(__package__).joinpath("web").iterdir()}

    def read(*patterns: str) -> str:
        names = (each for pattern in patterns for each in sorted(web) if fnmatch(each, pattern))
        return "\n".join(web[each].read_text("utf-8") for each in names)

    text = Template(read("page.html")).substitute(
        lang=style.words.lang,
        name=name,
        title=escape(title),
        colours=_variables(style.theme),
        dark=_variables(style.theme if _is_dark(style.theme) else DARK),
        paper=_variables(LIGHT),
        css=read("page.css", f"{name}.css"),
        body=body,
        script=read(f"{name}*.js"),
    )
    path.write_text(text, "utf-8", newline="\n")


def _is_dark(theme: Theme) -> bool:
    return sum(theme.background) < sum(theme.text)


def _variables(theme: Theme) -> str:
    """A theme's colours as CSS variables."""
    colours = [
        f"--{role.replace('_', '-')}: #{bytes(colour).hex()};"
        for role, colour in vars(theme).items()
        if isinstance(colour, tuple)
    ]
    return " ".join([*colours, f"color-scheme: {'dark' if _is_dark(theme) else 'light'};"])


def write(path: Path, movie: Movie) -> None:
    """Writes the page of notes."""
    assert isinstance(movie, LectureMovie)
    if not movie.video:
        matching = (film for film in _films_beside(path, movie) if _is_film_of(movie, film))
        movie = replace(movie, video=next((Path(film.name) for film in matching), None))
    found = sections(movie)
    say = movie.style.words.say
    title = movie.title or say("notes")
    if movie.is_excerpt and len(found) == 1 and found[0].name not in ("", title):
        title = f"{found[0].name} – {title}"
    notes = [note for section in found for note in section.notes]
    pictures = map(_picture, notes, pictures_of(movie, notes).pages())
    body = [
        f"<main>\n<h1>{escape(title)}</h1>",
        _player(movie, title),
        _contents(found, movie),
        *(_section(number, each, pictures, movie) for number, each in enumerate(found, 1)),
        _links(movie),
        f'</main>\n<dialog aria-label="{say("enlarge")}">',
        f'<form method="dialog"><button>{say("close_picture")}</button></form>\n</dialog>',
    ]
    write_page(path, movie.style, title, "\n".join(filter(None, body)), "notes")


def advice(path: Path, movie: Movie, size: int | None) -> Iterator[str | Message]:
    """Yields a warning if the page has grown too large, or has parted from its film."""
    if (size or 0) > _MOST_BYTES:
        yield Message(
            "{name} is over 4 MB. Write a page a chapter, with {option.split}.", name=path.name
        )
    assert isinstance(movie, LectureMovie)
    films = _films_beside(path, movie) if size and not movie.video else []
    if films and not any(_is_film_of(movie, film) for film in films):
        yield (
            f"{path.name} has no player, because {films[0].name} differs from this lecture. "
            "Write both in one command."
        )


# The film.


def _films_beside(path: Path, movie: Movie) -> list[Path]:
    """The videos that have the page's name. `path` may be a draft, in the page's folder."""
    page = path.with_name(movie.name or path.name)
    return [film for film in map(page.with_suffix, _FILMS) if film.is_file()]


def _is_film_of(movie: Movie, film: Path) -> bool:
    """Whether a video has the movie's number of frames, and its words at the same times."""
    words = re.findall(r"\w+", "".join(srt_blocks(movie)))
    try:
        frames = re.findall(r"(?m)^0,", _extract(film, "-map 0:v -c copy -f framecrc"))
        subtitles = _extract(film, "-map 0:s -c:s text -f srt") if words else ""
    except OSError:
        return False
    return len(frames) == movie.counts.ticks and re.findall(r"\w+", subtitles) == words


def _extract(film: Path, options: str) -> str:
    """The text that ffmpeg writes about a video."""
    with TemporaryDirectory() as folder:
        text = Path(folder, "text")
        ffmpeg.run(["-i", ffmpeg.file_url(film), *options.split(), ffmpeg.file_url(text)], ())
        return text.read_text("utf-8", errors="replace")


def _player(movie: LectureMovie, title: str) -> str:
    """The video, if there is one. Its captions are inline: browsers load none from a disk."""
    if not movie.video:
        return ""
    words = movie.style.words
    phrases = [shot.phrase for scene in movie.scenes for shot in scene.shots if shot.phrase]
    shown = " default" if not all(phrase.is_printed for phrase in phrases) else ""
    captions = _data_url("text/vtt", vtt_text(movie).encode())
    width, height = movie.size
    name = movie.video.as_posix()
    return (
        f'<div id="film" style="--shape: {height / width:.4f}">\n'
        f'<video controls preload="metadata" aria-label="{escape(title)}" src="{quote(name)}">\n'
        f'<track kind="captions" srclang="{words.lang}" label="{words.say("captions")}"{shown} '
        f'src="{captions}">\n</video>\n'
        f'<p role="status" hidden>{escape(words.say("film_missing", name=name))}</p>\n</div>'
    )


# Finding one's way.


def _contents(found: Sequence[Section], movie: LectureMovie) -> str:
    """The table of contents, if the lecture has several chapters."""
    if len(found) < 2:
        return ""
    items = "\n".join(
        f'<li><a href="#chapter-{number}">{escape(section.name)}</a> {_time(section, movie)}</li>'
        for number, section in enumerate(found, 1)
    )
    heading = f'<h2 id="contents">{movie.style.words.say("contents")}</h2>'
    return f'<nav aria-labelledby="contents">\n{heading}\n<ol>\n{items}\n</ol>\n</nav>'


def _time(section: Section, movie: LectureMovie) -> str:
    """When a chapter begins; with a video, as a link that plays it from there."""
    if not movie.video:
        return f'<span class="time">{section.clock}</span>'
    play = movie.style.words.say("play_from", time=section.clock)
    seconds = f"{section.seconds + 0.001:.3f}"  # or rounding could land on the frame before
    link = f"{quote(movie.video.as_posix())}#t={seconds}"
    return f'<a class="time" href="{link}" data-seconds="{seconds}">{play}</a>'


def _links(movie: LectureMovie) -> str:
    """Links to the pages of the chapters before and after."""
    links = []
    for relation, chapter, file in movie.links:
        phrase = "next_page" if relation == "next" else "previous_page"
        text = escape(movie.style.words.say(phrase, name=chapter))
        links.append(f'<a rel="{relation}" href="{quote(file)}">{text}</a>')
    return f'<nav class="pages">{" ".join(links)}</nav>' if links else ""


# Pictures.


def _picture(note: Note, page: Page) -> str:
    """A picture that enlarges, or "" if it would hold only words, which the page has as text."""
    contents = note.contents
    if not any(region.description for region in contents.regions):
        return ""
    box = _inked_box(page)
    margin = page.style.px(_MARGIN)
    image = ImageOps.expand(page.image.crop(box.corners), margin, page.style.theme.background)
    if (scale := _LONG_SIDE / max(page.image.size)) < 1:
        image = ImageOps.scale(image, scale)
    data = BytesIO()
    image.save(data, "WEBP", quality=_QUALITY, method=2)
    return (
        f'<button class="picture" title="{page.style.words.say("enlarge")}">'
        f'<img src="{_data_url("image/webp", data.getvalue())}" width="{image.width}" '
        f'height="{image.height}" alt="{escape(contents.description)}">'
        f"{_lettering(page, box.inset(-margin, -margin))}</button>"
    )


def _inked_box(page: Page) -> Box:
    """Where a picture's regions lie, without its title, its caption or empty space."""
    regions = [region.box for region in page.contents.regions if region.description]
    box = bounding_box([*regions, *page.contents.outlines])
    band = page.image.crop((0, box.y, page.image.width, box.bottom))
    ground = page.style.theme.background
    inked = ImageChops.difference(band, Image.new(band.mode, band.size, ground)).getbbox()
    left, top, right, bottom = inked or (0, 0, *band.size)
    return Box(left, box.y + top, right - left, bottom - top)


def _lettering(page: Page, box: Box) -> str:
    """The words that are drawn in a box, as clear text to lay over them for a browser's Find."""
    lines = " ".join(
        f'<tspan x="{line.ink.x}" y="{line.baseline}" font-size="{line.size}" '
        f'textLength="{line.ink.width}">{escape(line.text.strip())}</tspan>'
        for line in page.lettering
        if line.is_in([box])
    )
    view = f"{box.x} {box.y} {box.width} {box.height}"
    return f'<svg viewBox="{view}" aria-hidden="true"><text>{lines}</text></svg>'


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


# The notes.


def _section(number: int, section: Section, pictures: Iterator[str], movie: LectureMovie) -> str:
    """One chapter. Anything after a question may give its answer away, so all of it is folded."""
    parts = [f'<section id="chapter-{number}">']
    if section.name:
        parts.append(f"<h2>{escape(section.name)} {_time(section, movie)}</h2>")
    heading = "h3" if section.name else "h2"
    written: set[object] = set()
    is_asked = False
    for is_question, run in groupby(section.notes, lambda note: note.is_question):
        blocks = []
        for index, group in groupby(run, lambda note: note.scene):
            style = movie.scenes[index].stage.style
            notes = [(note, next(pictures)) for note in group]
            written |= {(index, "title", section.name), (index, "title", movie.title)}
            inside = "\n".join(_scene(notes, movie, heading, written))
            blocks.append(f'<div lang="{style.words.lang}">\n{inside}\n</div>')
        if is_asked and not is_question:
            answer = movie.style.words.say("answer")
            blocks = [f"<details>\n<summary>{answer}</summary>", *blocks, "</details>"]
        parts += blocks
        is_asked = is_question
    return "\n".join([*parts, "</section>"])


def _scene(
    notes: Sequence[tuple[Note, str]], movie: LectureMovie, heading: str, written: set[object]
) -> Iterator[str]:
    """Yields some notes of one scene, with any title, bullets and code not yet `written`."""
    last = notes[-1][0]
    style = movie.scenes[last.scene].stage.style
    texts = [text for text in last.contents.texts if (last.scene, *text[:2]) not in written]
    written.update((last.scene, *text[:2]) for text in texts)
    yield from (f"<{heading}>{escape(t.text)}</{heading}>" for t in texts if t.role == "title")
    items = "".join(f"<li>{escape(text.text)}</li>" for text in texts if text.role == "bullet")
    bullets = [f"<ul>{items}</ul>"] if items else []
    if not last.is_question:
        yield from bullets
    for note, picture in notes:
        captions = [text.text for text in note.contents.texts if text.role == "caption"]
        words = "".join(_prose(note.sentences or captions))
        kind = ' class="question"' if note.is_question else ""
        if picture:
            yield f"<figure{kind}>{picture}<figcaption>{words}</figcaption></figure>"
        else:
            yield f"<div{kind}>{words}</div>"
        for region in note.contents.regions:
            if region.code and region.code.lines not in written:
                written.add(region.code.lines)
                lines = [line.text for line in region.code.lines]
                yield _code(lines, region.code.source, style)
    if last.is_question:  # they are its choices
        yield from bullets


def _prose(sentences: Sequence[str]) -> Iterator[str]:
    """Yields sentences as paragraphs, and those that begin with a bullet or a number as lists."""

    def tag_of(sentence: str) -> str:
        item = _ITEM.match(sentence)
        return "p" if not item else "ol" if item["number"] else "ul"

    for tag, run in groupby(sentences, tag_of):
        inside = ""
        for sentence in map(escape, run):
            if item := _ITEM.match(sentence):
                value = f' value="{item["number"]}"' if item["number"] else ""
                inside += f"<li{value}>{sentence[item.end() :]}</li>"
            else:
                inside = join_text(inside, sentence) if inside else sentence
        yield f"<{tag}>{inside}</{tag}>"


def _code(lines: Sequence[str], source: str, style: Style) -> str:
    """A listing as the picture numbers it, and the whole program that it is from."""
    shown = _listing(lines)
    program = source.strip("\n").splitlines()
    if len(program) <= len(lines):
        return shown
    summary = f"<summary>{style.words.say('whole_program')}</summary>"
    return f'{shown}\n<details class="program">{summary}{_listing(program)}</details>'


def _listing(lines: Sequence[str]) -> str:
    numbered = "\n".join(f"<span>{escape(line)}</span>" for line in lines)
    return f'<pre tabindex="0"><code>{numbered}</code></pre>'
