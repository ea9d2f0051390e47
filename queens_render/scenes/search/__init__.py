"""A search that places and lifts its queens, on a board with its `panels`.

By default the shots of its `film` come from `story`, which chooses among `passages`.
"""
