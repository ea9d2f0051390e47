"""One search on a board, with its panels.

`builder` makes a `scene` from the options. By default its shots come from `story`, which chooses
among `passages`. Each shot's subject is a `view`, which `stage` lays out and the panels draw.
"""
