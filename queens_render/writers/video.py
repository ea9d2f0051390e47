"""Writes H.264 MP4 and VP9 WebM, at a constant frame rate."""

import struct
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from queens_render.draw.sprites import Patch, Size, Sprite
from queens_render.errors import Message
from queens_render.film.movie import LectureMovie, Movie
from queens_render.film.profile import Timed
from queens_render.writers import ffmpeg, sound, subtitles

# From RGB to the luma and chroma of BT.709, in video range.
_KR = 0.2126
_KG = 0.7152
_KB = 0.0722
_Y = 219 / 255
_CB = 224 / 255 / (2 - 2 * _KB)
_CR = 224 / 255 / (2 - 2 * _KR)
_LUMA = (_KR * _Y, _KG * _Y, _KB * _Y, 16.0)
_BLUE = (-_KR * _CB, -_KG * _CB, (1 - _KB) * _CB, 128.0)
_RED = ((1 - _KR) * _CR, -_KG * _CR, -_KB * _CR, 128.0)

_Yuv = tuple[NDArray[np.uint8], ...]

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

_DRAFT_H264 = "-c:v libx264 -preset ultrafast -qp 23 -movflags +faststart -f mp4"
_LONGEST_DRAFT_FRAME = 2  # seconds: some players cannot seek or show subtitles within one frame

# Flat pictures that jump gain nothing from motion search, deblocking or scene detection. They gain
# from old frames, since queens and digits return to the same places. At a fine quantiser, B-frames
# and the trellis take a fifth of the time and save only 3% of the bytes.
_H264 = (
    "-c:v libx264 -preset veryfast -bf 0 -refs {references}"
    " -x264-params scenecut=0:weightp=0:me=dia:merange=4:subme=0:chroma-me=0:psy=0:trellis=0"
    ":partitions=i4x4:8x8dct=0:no-deblock=1:{quantiser}"
    ":sync-lookahead=0:rc-lookahead=0"
    " -movflags +faststart -f mp4"
)
# The 16 x 16 blocks in a frame, and in all the old frames that a decoder of each level keeps.
_LEVEL_4_FRAME = 8_192
_LEVEL_4_BLOCKS = 32_768
_LEVEL_5_1_BLOCKS = 184_320

_WINDOWS_SIDES = (4096, 2304)  # the largest video that Windows decodes
_KEY_FRAME_SECONDS = 10
_VP9 = (
    "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 8 -row-mt 1"
    " -tune-content screen -f webm"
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


def write_mp4(path: Path, movie: Movie) -> None:
    codec = _DRAFT_H264 if _is_draft(movie) else h264(movie)
    _write(path, movie, codec, _MP4)
    _switch_off_subtitles(path)


def write_webm(path: Path, movie: Movie) -> None:
    _write(path, movie, _VP9, _WEBM)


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


def _is_draft(movie: Movie) -> bool:
    return isinstance(movie.profile, Timed) and movie.profile.is_draft


def _write(path: Path, movie: Movie, codec: str, container: _Container) -> None:
    """Encodes the frames with the movie's chapters, and any sound and subtitles."""
    width, height = movie.size
    options = ["-map", "0", "-map_chapters", "1", "-metadata", f"title={movie.title}"]
    options += _key_frames(movie)
    if _is_draft(movie):
        frames = _draft_frames(movie)
        source = "-f ivf"
        options += ["-fps_mode", "passthrough", "-metadata", "comment=Draft: not for an editor"]
    else:
        frames = _raw_frames(movie)
        source = f"-f rawvideo -pix_fmt yuv420p -s {width}x{height} -r {movie.rate}"
    inputs = [[*source.split(), "-i", "pipe:0"]]
    with TemporaryDirectory() as folder:
        chapters = Path(folder, "chapters")
        chapters.write_text(_chapter_list(movie), encoding="utf-8", newline="\n")
        inputs.append(["-f", "ffmetadata", "-i", ffmpeg.file_url(chapters)])
        for index, chapter in enumerate(movie.chapters):  # a list cannot end a title in a backslash
            options += [f"-metadata:c:{index}", f"title={chapter.text}"]
        if pieces := list(movie.sounds()):
            track = Path(folder, "sound")
            sound.write_track(track, pieces, movie.seconds)
            options += f"-map {len(inputs)} -c:a {container.sound_codec}".split()
            assert isinstance(movie, LectureMovie)  # no other has sound
            options += ["-metadata:s:a", f"language={movie.language}"]
            inputs.append([*sound.RAW, "-i", ffmpeg.file_url(track)])
        if isinstance(movie, LectureMovie) and movie.cues:
            text = Path(folder, "text")
            container.write_subtitles(text, movie)
            options += f"-map {len(inputs)} -c:s {container.subtitle_codec}".split()
            options += ["-disposition:s", "0", "-metadata:s:s", f"language={movie.language}"]
            inputs.append(["-f", container.subtitle_format, "-i", ffmpeg.file_url(text)])
        options += ["-vf", _BT709, *codec.split(), "-fflags", "+bitexact"]
        ffmpeg.run([*chain(*inputs), *options, "-y", ffmpeg.file_url(path)], frames)
    if not path.stat().st_size:
        raise OSError("ffmpeg wrote nothing")


def _key_frames(movie: Movie) -> list[str]:
    """Returns the arguments for regular key frames, and one that starts each chapter."""
    regular = ["-g", str(int(_KEY_FRAME_SECONDS * movie.rate))]
    # ffmpeg takes the first frame that is not before a time, so no time may be rounded up.
    times = [f"{tick * 1000 // movie.rate / 1000}" for tick in sorted(_key_ticks(movie))]
    return [*regular, "-force_key_frames", ",".join(times)]


def _key_ticks(movie: Movie) -> set[int]:
    """Returns the ticks that need a key frame: the start, and each chapter's.

    A --draft video has a varying frame rate, so its regular key frames are listed here too.
    """
    regular = range(0, movie.counts.ticks, int(_KEY_FRAME_SECONDS * movie.rate))
    return {
        0,
        *(chapter.begin for chapter in movie.chapters),
        *(regular if _is_draft(movie) else ()),
    }


def _chapter_list(movie: Movie) -> str:
    """Returns the chapters' times in ffmpeg's metadata format, without their titles."""
    lines = [";FFMETADATA1"]
    rate = movie.rate
    timebase = f"TIMEBASE={rate.denominator}/{rate.numerator}"
    for begin, end, _ in movie.chapters:
        lines += ["[CHAPTER]", timebase, f"START={begin}", f"END={end}"]
    return "\n".join([*lines, ""])


def h264(movie: Movie) -> str:
    """Returns ffmpeg's H.264 options, with as many reference frames as a decoder can keep."""
    width, height = movie.size
    blocks = -(-width // 16) * -(-height // 16)
    kept = _LEVEL_4_BLOCKS if blocks <= _LEVEL_4_FRAME else _LEVEL_5_1_BLOCKS
    return _H264.format(references=min(16, kept // blocks), quantiser=x264_params(movie))


def x264_params(movie: Movie) -> str:
    """Returns the parameters that set each frame's quantiser. A later zone overrides an earlier."""
    zones = [f"0,{movie.counts.ticks},q={_FINE}"]
    zones += [f"{first},{last},q={_COARSE}" for first, last in _large_motions(movie)]
    return f"{_BASE}:zones={'/'.join(zones)}"


def _large_motions(movie: Movie) -> Iterator[tuple[int, int]]:
    """Yields the first and last tick of each change of scene or long movement, from scene 2 on."""
    for start, scene in zip(movie.starts[1:], movie.scenes[1:], strict=True):
        runs = groupby(
            scene.shots_with_motion(), lambda shot: (shot.arrival < 1, shot.fraction < 1)
        )
        for (is_arriving, is_moving), shots in runs:
            ticks = sum(shot.ticks for shot in shots)
            if is_arriving or (is_moving and ticks > _LONG_MOVEMENT * movie.rate):
                yield start, start + ticks - 1
            start += ticks


def _raw_frames(movie: Movie) -> Iterator[memoryview]:
    """Yields the picture at each tick as YUV 4:2:0 bytes, in one buffer that is reused."""
    planes = _Planes(movie.size)
    for canvas, frame in movie.pictures():
        planes.update(canvas, frame.patches)
        for _ in range(frame.ticks):
            yield planes.bytes.data


def _draft_frames(movie: Movie) -> Iterator[memoryview]:
    """Yields only the pictures that differ, in one buffer that is reused.

    Raw frames have no times, so these go in IVF, the simplest container that has.
    """
    rate = movie.rate
    fields = (b"DKIF", 0, 32, b"I420", *movie.size, rate.numerator, rate.denominator, 0, 0)
    yield memoryview(struct.pack("<4s2H4s2H4I", *fields))
    planes = _Planes(movie.size)
    longest = int(_LONGEST_DRAFT_FRAME * rate)
    needed = _key_ticks(movie) | {movie.counts.ticks - 1}  # the last gives the film its length
    time = latest = 0
    for canvas, frame in movie.pictures():
        planes.update(canvas, frame.patches)
        for tick in range(time, time + frame.ticks):
            if (tick == time and frame.patches) or tick in needed or tick - latest >= longest:
                yield memoryview(struct.pack("<IQ", planes.bytes.size, tick))
                yield planes.bytes.data
                latest = tick
        time += frame.ticks


class _Planes:
    """The bytes of the current video frame, kept up to date a patch at a time."""

    def __init__(self, size: Size) -> None:
        width, height = size
        self.bytes = np.empty(width * height * 3 // 2, dtype=np.uint8)
        self._luma = self.bytes[: width * height].reshape(height, width)
        self._blue, self._red = self.bytes[width * height :].reshape(2, height // 2, width // 2)
        self._sprites: WeakKeyDictionary[Sprite, _Yuv] = WeakKeyDictionary()

    def update(self, canvas: Image.Image, patches: Iterable[Patch]) -> None:
        """Converts the areas of the patches, which must already be on the canvas."""
        for patch in patches:
            self._convert(canvas, patch)

    def _convert(self, canvas: Image.Image, patch: Patch) -> None:
        box, _, sprite = patch
        left = box.x // 2
        top = box.y // 2
        right = (box.right + 1) // 2
        bottom = (box.bottom + 1) // 2
        even = (2 * left, 2 * top, 2 * right, 2 * bottom)
        if even != box.corners:  # it shares colour samples with its neighbours
            luma, blue, red = _to_yuv(canvas.crop(even))
        else:
            if sprite not in self._sprites:
                self._sprites[sprite] = _to_yuv(sprite.image)
            luma, blue, red = self._sprites[sprite]
        self._luma[2 * top : 2 * bottom, 2 * left : 2 * right] = luma
        self._blue[top:bottom, left:right] = blue
        self._red[top:bottom, left:right] = red


def _to_yuv(image: Image.Image) -> _Yuv:
    half = image.reduce(2)
    planes = image.convert("L", _LUMA), half.convert("L", _BLUE), half.convert("L", _RED)
    return tuple(map(np.asarray, planes))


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
