"""A search that places and lifts its queens, on a board with its `panels`.

By default the shots of its `film` come from its `story`, which is built around its `landmarks`.
"""
