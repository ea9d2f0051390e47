"""Writes a lecture as one web page of notes, which holds its pictures and needs no network."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from html import escape
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from string import Template
from urllib.parse import quote

from PIL import Image

from queens_render.draw.sprites import Size
from queens_render.draw.style import DARK, LIGHT, Style, Theme
from queens_render.errors import Message
from queens_render.film.movie import Movie
from queens_render.film.notes import Note, Section, pictures_of, sections
from queens_render.writers.subtitles import vtt_text

_MOST_BYTES = 4_000_000
_FOR_PICTURES = 2_600_000  # bytes, which grow by a third as text
# A picture's long side and its quality, from the best to the smallest.
_QUALITIES = ((960, 75), (960, 45), (720, 40), (560, 30), (400, 20))


def write(path: Path, movie: Movie) -> None:
    style = movie.style
    found = sections(movie)
    notes = [note for section in found for note in section.notes]
    share = _FOR_PICTURES // len(notes)
    pictures = (_picture(page.image, share) for page in pictures_of(movie, notes).pages())
    body = [_section(number, each, pictures, movie) for number, each in enumerate(found, 1)]
    title = movie.title or style.words.say("notes")
    top = [f"<main>\n<h1>{escape(title)}</h1>", _player(movie), _contents(found, movie)]
    write_page(path, style, title, "\n".join([*top, *body, "</main>"]), "notes")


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


def advice(path: Path, movie: Movie, size: int | None) -> Iterator[Message]:
    """Yields a warning if the page has grown too large."""
    if (size or 0) > _MOST_BYTES:
        yield Message(
            "{name} is over 4 MB. Write a page a chapter, with {option.split}.", name=path.name
        )


def _picture(image: Image.Image, most_bytes: int) -> tuple[str, Size]:
    """The best WebP of an image that keeps to its share of the page: its address and its size."""
    for side, quality in _QUALITIES:
        scale = min(1, side / max(image.size))
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        data = BytesIO()
        small = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1)
        small.save(data, "WEBP", quality=quality, method=3)
        if data.tell() <= most_bytes:
            break
    return _data_url("image/webp", data.getvalue()), size


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _player(movie: Movie) -> str:
    """The video, if there is one. Its captions are inline: browsers load none from a disk."""
    if not movie.video:
        return ""
    words = movie.style.words
    phrases = [shot.phrase for scene in movie.scenes for shot in scene.shots if shot.phrase]
    shown = " default" if not all(phrase.is_printed for phrase in phrases) else ""
    captions = _data_url("text/vtt", vtt_text(movie).encode())
    return (
        f'<video controls preload="metadata" src="{quote(movie.video.as_posix())}">\n'
        f'<track kind="captions" srclang="{words.lang}" label="{words.say("captions")}"{shown} '
        f'src="{captions}">\n</video>'
    )


def _contents(found: Sequence[Section], movie: Movie) -> str:
    """The table of contents, if the lecture has chapters."""
    if not found[0].name:
        return ""
    say = movie.style.words.say
    items = "\n".join(
        f'<li><a href="#chapter-{number}">{escape(section.name)}</a> {_time(section, movie)}</li>'
        for number, section in enumerate(found, 1)
    )
    heading = f'<h2 id="contents">{say("contents")}</h2>'
    return f'<nav aria-labelledby="contents">\n{heading}\n<ol>\n{items}\n</ol>\n</nav>'


def _time(section: Section, movie: Movie) -> str:
    """When a chapter begins; with a video, as a link that plays it from there."""
    if not movie.video:
        return f'<span class="time">{section.clock}</span>'
    play = movie.style.words.say("play_from", time=section.clock)
    seconds = f"{section.seconds + 0.001:.3f}"  # or rounding could land on the frame before
    link = f"{quote(movie.video.as_posix())}#t={seconds}"
    return f'<a class="time" href="{link}" data-seconds="{seconds}">{play}</a>'


def _section(
    number: int, section: Section, pictures: Iterator[tuple[str, Size]], movie: Movie
) -> str:
    """One chapter. The notes on the picture after a question are folded away as its answer."""
    parts = [f'<section id="chapter-{number}">']
    if section.name:
        parts.append(f"<h2>{escape(section.name)} {_time(section, movie)}</h2>")
    answer: Note | None = None  # the first note of the open fold
    previous: Note | None = None
    for note in section.notes:
        if answer and (note.is_question or _picture_key(note) != _picture_key(answer)):
            parts.append("</details>")
            answer = None
        before = previous if previous and previous.scene == note.scene else None
        words = movie.scenes[note.scene].stage.style.words
        if before and before.is_question and not note.is_question:
            parts.append(f"<details>\n<summary>{words.say('answer')}</summary>")
            answer = note
        parts.append(_note(note, *next(pictures), words.lang))
        if not before:
            parts += [_listing(each.code) for each in note.contents.figures if each.code]
        previous = note
    if answer:
        parts.append("</details>")
    return "\n".join([*parts, "</section>"])


def _picture_key(note: Note) -> tuple[int, object]:
    return note.scene, note.shot.subject


def _note(note: Note, address: str, size: Size, lang: str) -> str:
    alt = escape(note.contents.description)
    image = f'<img src="{address}" width="{size[0]}" height="{size[1]}" alt="{alt}">'
    kind = ' class="question"' if note.is_question else ""
    words = f"<figcaption{kind}>{escape(note.words)}</figcaption>" if note.words else ""
    return f'<figure lang="{lang}">{image}{words}</figure>'


def _listing(lines: Sequence[str]) -> str:
    numbered = "\n".join(f"<span>{escape(line)}</span>" for line in lines)
    return f"<pre><code>{numbered}</code></pre>"
