"""What the scenes of a search and of a local search share: a clip shown step by step.

Each shot of a `scene` has a `view` as its subject. A `stage` puts a board, text and the `card`s
that it offers into a `layout`.
"""
