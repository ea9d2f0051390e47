"""H.264 MP4 and VP9 WebM, at a constant frame rate."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from queens_render.frames import Reel, Size
from queens_render.writers import ffmpeg
from queens_render.writers.yuv import Planes

# Flat pictures that jump gain nothing from motion search, B-frames, deblocking or scene
# detection. They gain much from old frames, since queens and digits return to the same places.
_H264 = (
    "-c:v libx264 -preset veryfast -qp 30 -g 300 -bf 0 -refs {references}"
    " -x264-params scenecut=0:weightp=0:me=dia:merange=4:subme=0:chroma-me=0:psy=0:trellis=1"
    ":partitions=i4x4:8x8dct=0:no-deblock=1:ipratio=3:chroma-qp-offset=-2"
    " -movflags +faststart -f mp4"
)
_LEVEL_5_1_BLOCKS = 184_320  # the 16 x 16 blocks of old frames that such a decoder keeps
_VP9 = (
    "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 8 -row-mt 1 -g 300"
    " -tune-content screen -f webm"
)
# Untagged, players guess the matrix and the greens shift.
_BT709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"


def h264(size: Size) -> str:
    blocks = -(-size[0] // 16) * -(-size[1] // 16)
    return _H264.format(references=min(16, _LEVEL_5_1_BLOCKS // blocks))


def write_mp4(path: Path, reel: Reel) -> None:
    _write(path, reel, h264(reel.size))


def write_webm(path: Path, reel: Reel) -> None:
    _write(path, reel, _VP9)


def _write(path: Path, reel: Reel, codec: str) -> None:
    with TemporaryDirectory() as folder:
        chapters = Path(folder, "chapters")
        chapters.write_text(_chapter_list(reel), encoding="utf-8", newline="\n")
        about = ["-f", "ffmetadata", "-i", ffmpeg.file_url(chapters), "-map_chapters", "1"]
        about += ["-metadata", f"title={reel.title}"]
        ffmpeg.run([*source(reel), *about, *encoding(path, codec)], raw_frames(reel))
    if not path.stat().st_size:
        raise OSError("ffmpeg wrote nothing")


def _chapter_list(reel: Reel) -> str:
    lines = [";FFMETADATA1"]
    for begin, end, text in reel.chapters:
        title = re.sub(r"[=;#\\\n]", r"\\\g<0>", text)
        lines += ["[CHAPTER]", f"TIMEBASE=1/{reel.rate}", f"START={begin}", f"END={end}"]
        lines.append(f"title={title}")
    return "\n".join([*lines, ""])


def source(reel: Reel) -> list[str]:
    width, height = reel.size
    return f"-f rawvideo -pix_fmt yuv420p -s {width}x{height} -r {reel.rate} -i pipe:0".split()


def encoding(path: Path, codec: str) -> list[str]:
    return ["-vf", _BT709, *codec.split(), "-fflags", "+bitexact", "-y", ffmpeg.file_url(path)]


def raw_frames(reel: Reel) -> Iterator[memoryview]:
    planes = Planes(reel.size)
    for canvas, frame in reel.pictures():
        for patch in frame.patches:
            planes.update(canvas, patch)
        for _ in range(frame.ticks):
            yield planes.bytes.data
