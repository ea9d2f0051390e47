"""A lecture: its script, the built-in lesson, its timing and its voice."""
