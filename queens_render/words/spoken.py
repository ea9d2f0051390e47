"""The old path of words/speech.py."""

from queens_render.words.speech import spoken

__all__ = ["spoken"]
