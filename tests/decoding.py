"""Reading real output files back: frames, delays, queens and digits."""

import gzip
import json
import re
import subprocess
from base64 import b64decode
from functools import cache
from importlib.resources import files
from itertools import compress
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageSequence

from queens_render.draw.style import LIGHT


def gif_frames(path):
    """Each frame's pixels and its delay in milliseconds."""
    with Image.open(path) as gif:
        for frame in ImageSequence.Iterator(gif):
            yield np.asarray(frame.convert("RGB")), frame.info["duration"]


def gif_delays(path):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def video_frames(path):
    exact = ["-sws_flags", "accurate_rnd+full_chroma_int"]  # the default is itself 3 levels off
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-v", "fatal", "-i", f"file:{path}"]
    command += [*exact, "-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as ffmpeg:
        try:
            while ffmpeg.stdout.readline():  # each picture has three lines of header
                width, height = map(int, ffmpeg.stdout.readline().split())
                ffmpeg.stdout.readline()
                data = ffmpeg.stdout.read(height * width * 3)
                yield np.frombuffer(data, np.uint8).reshape(height, width, 3)
            assert ffmpeg.wait() == 0, f"cannot decode {path}"
        finally:
            ffmpeg.kill()


def describe_video(path):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", "-i", f"file:{path}"]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stderr


def pixels_of(source):
    return np.asarray(
        (source if isinstance(source, Image.Image) else Image.open(source)).convert("RGB")
    )


def near(pixels, colour, tolerance=6):
    red, green, blue = (
        np.abs(pixels[..., channel].astype(np.float32) - level) <= tolerance
        for channel, level in enumerate(colour)
    )
    return red & green & blue


def crop(pixels, box):
    return pixels[box.y : box.bottom, box.x : box.right]


class BoardReader:
    """Finds the board by its dark squares, then reads queens from the middle of each square."""

    def __init__(self, pixels, n, theme=LIGHT):
        dark = near(pixels, theme.dark_square, 4)
        rows, cols = (np.flatnonzero(dark.sum(axis=axis) > 12) for axis in (1, 0))
        self.n, self.top, self.left = n, rows[0], cols[0]
        self.bottom, self.side = rows[-1] + 1, (rows[-1] + 1 - rows[0]) / n
        self.colours = {
            "green": theme.safe,
            "red": theme.rejected,
            "blue": theme.solution,
            "given": theme.given,
        }

    def at(self, pixels, row, col, down=0.5, across=0.5):
        y, x = self.top + (row + down) * self.side, self.left + (col + across) * self.side
        return pixels[int(y), int(x)]

    def queens(self, pixels):
        # Left of the middle, where no attack line and no dot passes.
        rows = (self.top + (np.arange(self.n) + 0.56) * self.side).astype(int)
        cols = (self.left + (np.arange(self.n) + 0.34) * self.side).astype(int)
        probes = pixels[np.ix_(rows, cols)]
        return {
            (int(row), int(col)): name
            for name, colour in self.colours.items()
            for row, col in np.argwhere(near(probes, colour, 32))
        }

    def patch(self, pixels, row, col, margin=0.0):
        top, left = self.top + row * self.side, self.left + col * self.side
        low, high = margin * self.side, (1 - margin) * self.side
        return pixels[round(top + low) : round(top + high), round(left + low) : round(left + high)]

    def squares(self):
        return [(row, col) for row in range(self.n) for col in range(self.n)]

    def crosses(self, pixels, colour):
        """Ink in the middle and along both diagonals, and none to the left or the right."""

        def is_cross(square, down):
            def inked(y, x):
                return near(self.at(pixels, *square, down + y, 0.5 + x), colour, 45)

            arms = [inked(y, x) for y in (-0.075, 0.075) for x in (-0.075, 0.075)]
            return inked(0, 0) and all(arms) and not (inked(0, -0.12) or inked(0, 0.12))

        # A cross moves up to make room for its attacker's name.
        return {each for each in self.squares() if is_cross(each, 0.5) or is_cross(each, 0.36)}

    def counters(self, pixels):
        """The three numbers under the board: the line after its letters and their labels."""
        ink = np.minimum.reduce(pixels[self.bottom + 8 :].transpose(2, 0, 1).copy()) < 140
        top, bottom = max(_runs(ink.any(axis=1))[:3], key=lambda run: run[1] - run[0])
        return tuple(read_numbers(ink[top:bottom]))


def _runs(flags):
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags.astype(int), [0]])))
    return list(zip(edges[::2], edges[1::2], strict=True))


def lines_of(ink):
    """Each band of rows that holds ink, from the top."""
    return [ink[top:bottom] for top, bottom in _runs(ink.any(axis=1))]


def find_boards(pixels):
    """Rows of boards, each as two slices. Only squares, faded or not, are more red than blue."""
    warm = pixels[..., 0].astype(int) - pixels[..., 2] > 5

    def long_runs(flags):  # a GIF has warm specks at the edges of its text
        return [(begin, end) for begin, end in _runs(flags) if end - begin > 20]

    return [
        [np.s_[top:bottom, left:right] for left, right in long_runs(warm[top:bottom].any(axis=0))]
        for top, bottom in long_runs(warm.any(axis=1))
    ]


def lines_under(pixels, board):
    """The lines of dark text under a board, as far as its sides."""
    rows, cols = board
    ink = pixels[rows.stop :, cols].max(axis=2) < 140
    return [line for line in lines_of(ink) if len(line) > 6]  # a frame is thinner


def _normalised(ink):
    image = Image.fromarray(ink.astype(np.uint8) * 255)
    return np.asarray(image.crop(image.getbbox()).resize((12, 18), Image.Resampling.BOX), float)


@cache
def _digits():
    font = ImageFont.truetype(str(files("fontpkg_inter") / "files/Inter[opsz,wght].ttf"), 60)
    font.set_variation_by_axes([14, 600])
    templates = []
    for digit in "0123456789":
        image = Image.new("L", (80, 90))
        ImageDraw.Draw(image).text((10, 5), digit, 255, font)
        templates.append(_normalised(np.asarray(image) > 127))
    return np.array(templates)


def read_numbers(ink):
    """The numbers on one line of ink. Commas are too short to count, and wide gaps part them."""
    numbers, height, previous = [], len(ink), None
    for left, right in _runs(ink.any(axis=0)):
        glyph = ink[:, left:right]
        if previous is None or left - previous > 0.8 * height:
            numbers.append("")
        previous = right
        if glyph.any(axis=1).sum() > 0.6 * height:
            numbers[-1] += str(np.abs(_digits() - _normalised(glyph)).sum(axis=(1, 2)).argmin())
    return [int(number) for number in numbers]


def small_boards(pixels, slots, n):
    """The solution in each slot that holds one."""
    boards = []
    for slot in slots:
        centres = ((np.arange(n) + 0.55) * slot.width / n).astype(int)
        blue = near(crop(pixels, slot)[np.ix_(centres, centres)], LIGHT.solution, 24)
        boards += [tuple(blue.argmax(axis=1))] if blue.any() else []
    return boards


def outlined(board, pixels, colour):
    edges = [[board.at(pixels, *s, down, 0.3) for down in (0.015, 0.985)] for s in board.squares()]
    return set(compress(board.squares(), near(np.array(edges), colour, 30).all(axis=1)))


def lit_lines(code, pixels, colour=LIGHT.highlight, tolerance=6):
    margins = (crop(pixels, box)[box.height // 2, -3] for *_, box in code.lines)
    return [line for line, pixel in enumerate(margins, 1) if near(pixel, colour, tolerance)]


def data_of(path):
    """The data in a page that steps through a search."""
    packed = re.search(r'<script id="data"[^>]*>(.*?)<', Path(path).read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))
