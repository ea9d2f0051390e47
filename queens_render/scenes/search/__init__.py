"""One search on a board, with its panels.

By default the shots of its `scene` come from `story`, which chooses among `passages`.
Each shot's subject is a `view`, which `stage` lays out and the panels draw.
"""
