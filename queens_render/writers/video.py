"""Writes H.264 MP4 and VP9 WebM, at a constant frame rate."""

import struct
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from queens_render.errors import Message
from queens_render.film.movie import LectureMovie, Movie
from queens_render.film.scene import total_ticks
from queens_render.writers import ffmpeg, h264, sound, subtitles, yuv

# The quantisers of x264.
_FINE = 16
_COARSE = 26  # a cross-fade or a turning board changes most pixels of every frame
_LONG_MOVEMENT = 0.5  # seconds; a queen's step is shorter

# x264 holds a zone between its quantisers for key frames and for the rest. So the base is the
# coarse one, and the largest `ipratio` puts key frames 20 below it.
_BASE = f"qp={_COARSE}:ipratio=10:chroma-qp-offset=-12"

# An MP4 is a tree of boxes.
_HEADER = struct.Struct(">I4s")  # a box's size and kind
_SIZE_FOLLOWS = 1  # in eight bytes
_TO_THE_END = 0
_HANDLER_AT = 8  # in an `hdlr` box
_LOW_FLAGS_AT = 3  # in a `tkhd` box
_ENABLED = 1
_SUBTITLE_HANDLERS = (b"sbtl", b"text")

# Flat pictures that jump gain nothing from a search for motion. They gain from old frames, since
# queens and digits return to the same places.
_X264 = "me=dia:merange=4:subme=0:chroma-me=0:psy=0:trellis=0:partitions=i4x4"
_NO_DELAY = "sync-lookahead=0:rc-lookahead=0"  # which would only fill memory
# The 16 x 16 blocks in a frame, and in all the old frames that a decoder of each level keeps.
_LEVEL_4_FRAME = 8_192
_LEVEL_4_BLOCKS = 32_768
_LEVEL_5_1_BLOCKS = 184_320

_WINDOWS_SIDES = (4096, 2304)  # the largest video that Windows decodes
_KEY_FRAME_SECONDS = 10
_VP9 = (
    "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 8 -row-mt 1"
    " -tune-content screen -g 9999 -f webm"
)
# Untagged, players guess the matrix and the greens shift. The pixels are sRGB.
_BT709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"


class _Container(NamedTuple):
    """How a kind of video file holds its sound and subtitles, in ffmpeg's terms."""

    sound_codec: str
    write_subtitles: Callable[[Path, Movie], None]
    subtitle_format: str
    subtitle_codec: str


# From WebVTT, ffmpeg would leave its own escapes for braces in an MP4's text.
_MP4 = _Container("aac -aac_coder fast -b:a 96k", subtitles.write_srt, "srt", "mov_text")
_WEBM = _Container("libopus -b:a 64k", subtitles.write_vtt, "webvtt", "copy")


class _Picture(NamedTuple):
    """One picture that is encoded."""

    ticks: int
    is_key: bool
    is_coarse: bool


def write_mp4(path: Path, movie: Movie) -> None:
    """Encodes each different picture once, and then holds it for its time."""
    with TemporaryDirectory() as folder:
        encoded = Path(folder, "pictures")
        arguments = [*_raw_input(movie), "-vf", _BT709, *_x264(movie), ffmpeg.file_url(encoded)]
        ffmpeg.run(arguments, chain(h264.lead_in(yuv.frame_bytes(movie)), _different(movie)))
        with encoded.open("rb") as stream:
            frames = h264.held(stream, (each[:2] for each in _plan(movie)))
            source = f"-f h264 -r {movie.rate} -i pipe:0".split()
            options = ["-c:v", "copy", "-movflags", "+faststart", "-f", "mp4"]
            _write(path, movie, source, frames, options, _MP4)
    _switch_off_subtitles(path)


def write_webm(path: Path, movie: Movie) -> None:
    frames = (picture for picture, ticks in yuv.pictures(movie) for _ in range(ticks))
    options = ["-vf", _BT709, *_VP9.split(), *_force_key_frames(movie, _key_ticks(movie))]
    _write(path, movie, _raw_input(movie), frames, options, _WEBM)


def advice(path: Path, movie: Movie, size: int | None) -> Iterator[Message]:
    """Yields a warning if the video is too large for Windows to play, and any on its chapters."""
    yield from subtitles.youtube_advice(path, movie, size)
    width, height = movie.size
    widest, tallest = _WINDOWS_SIDES
    if width > widest or height > tallest:
        yield Message(
            "Windows decodes video up to {most}, so {name} may not play there. "
            "Use a smaller {option.size}, such as 4k.",
            most=f"{widest}x{tallest}",
            name=path.name,
        )


def _raw_input(movie: Movie) -> list[str]:
    width, height = movie.size
    return f"-f rawvideo -pix_fmt yuv420p -s {width}x{height} -r {movie.rate} -i pipe:0".split()


def _write(
    path: Path,
    movie: Movie,
    source: list[str],
    frames: Iterable[bytes | memoryview],
    encoding: list[str],
    container: _Container,
) -> None:
    """Writes the frames with the movie's chapters, and any sound and subtitles."""
    options = ["-map", "0", "-map_chapters", "1", "-metadata", f"title={movie.title}"]
    inputs = [source]
    with TemporaryDirectory() as folder:
        chapters = Path(folder, "chapters")
        chapters.write_text(_chapter_list(movie), encoding="utf-8", newline="\n")
        inputs.append(["-f", "ffmetadata", "-i", ffmpeg.file_url(chapters)])
        for index, chapter in enumerate(movie.chapters):  # a list cannot end a title in a backslash
            options += [f"-metadata:c:{index}", f"title={chapter.text}"]
        if isinstance(movie, LectureMovie) and movie.has_sound:
            track = Path(folder, "sound")
            sound.write_track(track, movie.sounds(), movie.seconds)
            options += f"-map {len(inputs)} -c:a {container.sound_codec}".split()
            options += ["-metadata:s:a", f"language={movie.language}"]
            inputs.append([*sound.RAW, "-i", ffmpeg.file_url(track)])
        if isinstance(movie, LectureMovie) and movie.cues:
            text = Path(folder, "text")
            container.write_subtitles(text, movie)
            options += f"-map {len(inputs)} -c:s {container.subtitle_codec}".split()
            options += ["-disposition:s", "0", "-metadata:s:s", f"language={movie.language}"]
            inputs.append(["-f", container.subtitle_format, "-i", ffmpeg.file_url(text)])
        options += [*encoding, "-fflags", "+bitexact"]
        ffmpeg.run([*chain(*inputs), *options, "-y", ffmpeg.file_url(path)], frames)
    if not path.stat().st_size:
        raise OSError("ffmpeg wrote nothing")


def _key_ticks(movie: Movie) -> list[int]:
    """The ticks that need a key frame: each chapter's first, and enough between them to seek."""
    edges = sorted({0, *(chapter.begin for chapter in movie.chapters), movie.counts.ticks})
    longest = int(_KEY_FRAME_SECONDS * movie.rate)
    return [tick for begin, end in pairwise(edges) for tick in range(begin, end, longest)]


def _force_key_frames(movie: Movie, frames: Iterable[int]) -> list[str]:
    # ffmpeg takes the first frame that is not before a time, so no time may be rounded up.
    times = (f"{frame * 1000 // movie.rate / 1000}" for frame in frames)
    return ["-force_key_frames", ",".join(times)]


def _chapter_list(movie: Movie) -> str:
    """Returns the chapters' times in ffmpeg's metadata format, without their titles."""
    lines = [";FFMETADATA1"]
    rate = movie.rate
    timebase = f"TIMEBASE={rate.denominator}/{rate.numerator}"
    for begin, end, _ in movie.chapters:
        lines += ["[CHAPTER]", timebase, f"START={begin}", f"END={end}"]
    return "\n".join([*lines, ""])


def _plan(movie: Movie) -> Iterator[_Picture]:
    """Yields the pictures of an MP4. One that is held across a key frame is encoded again there."""
    keys = _key_ticks(movie)
    time = 0
    for ticks, is_coarse in _motions(movie):
        within = keys[bisect_left(keys, time) : bisect_left(keys, time + ticks)]
        for begin, end in pairwise(sorted({time, *within, time + ticks})):
            yield _Picture(end - begin, begin in within, is_coarse)
        time += ticks


def _motions(movie: Movie) -> Iterator[tuple[int, bool]]:
    """Yields each frame's ticks, and whether it is in a change of scene or a long movement."""
    for index, scene in enumerate(movie.scenes):
        runs = groupby(
            scene.shots_with_motion(), lambda shot: (shot.arrival < 1, 0 < shot.fraction < 1)
        )
        for (is_arriving, is_moving), run in runs:
            moving = list(run) if is_moving and index else []
            is_long = total_ticks(moving) > _LONG_MOVEMENT * movie.rate
            yield from ((shot.ticks, is_arriving or is_long) for shot in moving or run)


def _different(movie: Movie) -> Iterator[memoryview]:
    """Yields the bytes of each picture of the plan."""
    plan = _plan(movie)
    for picture, ticks in yuv.pictures(movie):
        while ticks:
            ticks -= next(plan).ticks
            yield picture


def _x264(movie: Movie) -> list[str]:
    """The arguments that encode the pictures of the plan. A later zone overrides an earlier."""
    keys = [0]
    zones = [f"0,{h264.LEAD_IN + movie.counts.ticks},q={_FINE}"]
    plan = enumerate(_plan(movie), h264.LEAD_IN)
    for is_coarse, run in groupby(plan, lambda each: each[1].is_coarse):
        indices: list[int] = []
        for index, picture in run:
            indices[1:] = [index]
            keys += [index] * picture.is_key
        if is_coarse:
            zones.append(f"{indices[0]},{indices[-1]},q={_COARSE}")
    own = f"ref={_references(movie)}:zones={'/'.join(zones)}"
    parameters = ":".join([_X264, _NO_DELAY, _BASE, own, h264.PLAIN])
    codec = f"-c:v libx264 -preset veryfast -x264-params {parameters} -f h264"
    return [*codec.split(), *_force_key_frames(movie, keys)]


def _references(movie: Movie) -> int:
    """As many reference frames as a decoder can keep."""
    width, height = movie.size
    blocks = -(-width // 16) * -(-height // 16)
    kept = _LEVEL_4_BLOCKS if blocks <= _LEVEL_4_FRAME else _LEVEL_5_1_BLOCKS
    return min(16, kept // blocks)


def _switch_off_subtitles(path: Path) -> None:
    """Clears the enabled flag of each subtitle track, in place."""
    with path.open("r+b") as file:
        for track in _boxes(file, range(path.stat().st_size), b"moov", b"trak"):
            if not _is_subtitles(file, track):
                continue
            for header in _boxes(file, track, b"tkhd"):
                file.seek(header.start + _LOW_FLAGS_AT)
                (flags,) = file.read(1)
                file.seek(header.start + _LOW_FLAGS_AT)
                file.write(bytes([flags & ~_ENABLED]))


def _is_subtitles(file: BinaryIO, track: range) -> bool:
    for handler in _boxes(file, track, b"mdia", b"hdlr"):
        file.seek(handler.start + _HANDLER_AT)
        return file.read(4) in _SUBTITLE_HANDLERS
    return False


def _boxes(file: BinaryIO, within: range, kind: bytes, *inner: bytes) -> Iterator[range]:
    """Yields where the contents of each box of a kind lie, or those of the `inner` boxes in it."""
    at = within.start
    while at + _HEADER.size <= within.stop:
        file.seek(at)
        size, found = _HEADER.unpack(file.read(_HEADER.size))
        if size == _SIZE_FOLLOWS:
            size = int.from_bytes(file.read(8))
        elif size == _TO_THE_END:
            size = within.stop - at
        contents = range(file.tell(), at + size)
        if not contents.start <= contents.stop <= within.stop:
            raise OSError("ffmpeg wrote a damaged MP4")
        if found == kind:
            yield from _boxes(file, contents, *inner) if inner else [contents]
        at = contents.stop
