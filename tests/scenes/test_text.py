"""A text scene's lines, read back from the pixels. They are numbers, so that they can be read."""

import numpy as np
from pptx import Presentation

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests.decoding import lines_of, near, read_numbers, video_frames
from tests.lesson.lectures import cues, scene, script

LINES = ["120", "345", "6789"]
SAY = "Here is one. Here is another. Here is the last."


def bullet_points(pixels):
    """The number to the right of each green bullet."""
    green = near(pixels, LIGHT.safe, 40)
    if not green.any():
        return []
    right = np.flatnonzero(green.any(axis=0))[-1] + 4
    dark = pixels.max(axis=2) < 110
    ink = np.hstack([green[:, :right], dark[:, right:]])
    points = [line for line in lines_of(ink) if line[:, :right].any()]
    texts = [text for line in points for text in lines_of(line[:, right:])]
    return [number for text in texts for number in read_numbers(text)]


def test_each_sentence_of_a_film_brings_a_line():
    name = script(scene("text", title="Remember", lines=LINES, say=SAY), size="960x540", fps=2)
    qr.lecture("a.mp4", "a.vtt", script=name)
    frames = list(video_frames("a.mp4"))
    middles = [(cue.begin + cue.end) / 2 for cue in cues("a.vtt")]
    shown = [bullet_points(frames[int(2 * seconds)]) for seconds in middles]
    assert shown == [[120], [120, 345], [120, 345, 6789]]


def test_a_deck_without_words_ends_with_every_line():
    qr.lecture("a.pptx", script=script(scene("text", lines=LINES), size="960x540"))
    last = Presentation("a.pptx").slides[-1]
    assert last.placeholders[1].text.splitlines() == LINES
