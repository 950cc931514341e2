"""Defragments the heap, before a board loads a large part of the game such as the menu.

Loading needs large free blocks, but a round leaves the table's pictures scattered over the heap,
and MicroPython never moves anything. So we copy them: each copy goes in the first gap that fits.
"""

import gc

import table_scene


def gather() -> None:
    gc.collect()
    table_scene.replace_pictures(lambda picture: [strip[:] for strip in picture])
