"""Gathers the table's pictures in one place in memory, before a board loads a large part.

Each was made among much garbage, so a round leaves them all over the heap, which a board never
tidies. Compiling needs long free runs. Copies made just after a collection go in the lowest gaps.
"""

import gc

import table_scene


def gather() -> None:
    gc.collect()
    table_scene.replace_pictures(lambda picture: [strip[:] for strip in picture])
