"""Lectures: their scripts, the built-in lesson, and the timing and voice of their words."""
