"""Parts of a command's work, timed alone: floors.py NAME COMMAND..."""

import json
import os
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import imageio_ffmpeg
import numpy as np
from PIL import Image

from queens_render.cli.commands import app
from queens_render.writers import ffmpeg, gif, video


def run_command():
    app(sys.argv[2:], standalone_mode=False)


def timed(work, repeats=3):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def quietly(command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def lzw():
    """Pillow's encoder on the same rectangles."""
    blocks = []
    with patch.object(gif, "write_block", lambda file, head, *block: blocks.append(block)):
        run_command()
    return {"seconds": timed(lambda: [image.tobytes("gif", "L", bits) for image, bits in blocks])}


def ffmpeg_alone():
    """ffmpeg with the same arguments, on the same frames, ready in a 3 GB file.

    It takes turns with the whole command.
    """
    found, raw = {}, Path("frames.yuv")

    def measure(arguments, chunks):
        with raw.open("wb") as file:
            file.writelines(chunks)
            os.fsync(file.fileno())  # or the disk would compete with ffmpeg
        command = [
            imageio_ffmpeg.get_ffmpeg_exe(),
            *(a.replace("pipe:0", raw.name) for a in arguments),
        ]
        both = command, [sys.executable, "-m", "queens_render", *sys.argv[2:]]
        turns = [[timed(partial(quietly, each), 1) for each in both] for _ in range(5)]
        found["seconds"], found["command"] = map(median, zip(*turns, strict=True))
        source = command[: command.index(raw.name) + 1]
        same_tags = "[0]setparams=colorspace=bt709:range=tv[a];[a][1]psnr"
        compare = [*source, "-i", command[-1], "-lavfi", same_tags, "-f", "null", "-"]
        found["psnr"] = float(re.search(r"PSNR y:([\d.]+)", quietly(compare))[1])
        raw.unlink()

    with patch.object(ffmpeg, "run", measure):
        run_command()
    return found


def ffmpeg_replayed():
    """ffmpeg with the same arguments, on frames too many for a file: it is fed from memory.

    Only what each frame changes is kept, and putting that back costs next to nothing.
    """
    found, run = {}, ffmpeg.run

    def measure(arguments, chunks):
        frame, changes = None, []
        for chunk in chunks:
            words = np.frombuffer(chunk, np.uint64)
            frame = np.zeros_like(words) if frame is None else frame
            changes.append(
                (where := np.flatnonzero(words != frame).astype(np.uint32), words[where])
            )
            frame[:] = words

        def replayed():
            frame[:] = 0
            for where, words in changes:
                frame[where] = words
                yield frame.view(np.uint8).data

        found["seconds"] = timed(lambda: run(arguments, replayed()))

    with patch.object(ffmpeg, "run", measure):
        run_command()
    return found


def imageio_settings():
    """Our drawing, with the encoder settings that imageio uses."""
    with patch.object(video, "h264", lambda size: "-c:v libx264 -crf 25 -f mp4"):
        return {"seconds": timed(run_command)}


def png():
    """Pillow saving the pictures that the command has written."""
    images = [Image.open(path).convert("RGB") for path in sorted(Path(sys.argv[3]).iterdir())]
    return {"seconds": timed(lambda: [image.save("floor.png") for image in images])}


FLOORS = {"lzw": lzw, "ffmpeg": ffmpeg_alone, "imageio_settings": imageio_settings, "png": png}
FLOORS["ffmpeg_replayed"] = ffmpeg_replayed
print(json.dumps(FLOORS[sys.argv[1]]()))
