"""A search that moves queens on a full board: its numbers, captions, plot and pacing."""
