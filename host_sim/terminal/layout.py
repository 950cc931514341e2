"""Decides what fits where. The OLED gets the best drawing that there is room for."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from host_sim.terminal.microbit import LARGE, LOW, MEDIUM, NARROW, Shape

# The OLED's two sizes, each with a frame one character thick.
HALF_BLOCKS = Size(130, 34)
BRAILLE = Size(66, 18)

NOTES_LINES = 4  # the least for the caption and the log
NOTES_COLUMNS = 36
GAP = 2


class Plan(NamedTuple):
    """One board's parts, placed within its share of the window."""

    shape: Shape
    microbit: Region
    oled: Region | None
    notes: Region


def plan_board(room: Size, oled: bool, braille: bool = True) -> Plan:
    """In a very small window something is cut off, since nothing fits."""
    smallest = _in_a_row(room, LOW, None)
    return next((plan for plan in _plans(room, oled, braille) if _fits(plan, room)), smallest)


def share_window(window: Size, boards: int, oled: bool, braille: bool = True) -> list[Region]:
    """A place for each board, or none if they must take turns as tabs. Each has a title line."""
    tab = plan_board(Size(window.width, window.height - 1), oled, braille)
    for across in range(boards, 0, -1):
        down = ceil(boards / across)
        width, height = (window.width + 1) // across - 1, window.height // down
        room = Size(width, height - 1)
        plan = plan_board(room, oled, braille)
        if _fits(plan, room) and (plan.oled or not tab.oled):
            cells = (divmod(board, across) for board in range(boards))
            return [Region(x * (width + 1), y * height, width, height) for y, x in cells]
    return []


def _plans(room: Size, oled: bool, braille: bool) -> Iterator[Plan]:
    """Every arrangement, the best first."""
    oled_sizes = ([HALF_BLOCKS, BRAILLE] if braille else [HALF_BLOCKS]) if oled else []
    for oled_size in oled_sizes:
        yield _in_a_row(room, LARGE, oled_size)
        yield _in_a_row(room, MEDIUM, oled_size)
        for shape in (LARGE, MEDIUM):
            yield _stacked(room, shape, oled_size)
        yield _in_a_row(room, NARROW, oled_size)
        yield _stacked(room, LOW, oled_size)
    for shape in (LARGE, MEDIUM, LOW):
        yield _in_a_row(room, shape, None)


def _in_a_row(room: Size, shape: Shape, oled_size: Size | None) -> Plan:
    """The micro:bit, the OLED to its right, and the notes beneath both."""
    width, height = shape.size
    if oled_size:
        gap = max(0, min(GAP, room.width - width - oled_size.width))
        width, height = width + gap + oled_size.width, max(height, oled_size.height)
    margin = int(room.height - height > 2 * NOTES_LINES)
    left = max(0, room.width - width) // 2
    microbit = Region(left, margin + (height - shape.size.height) // 2, *shape.size)
    oled = Region(left + width - oled_size.width, margin, *oled_size) if oled_size else None
    top, notes_width = height + 2 * margin, min(room.width, max(width, 80))
    notes = Region((room.width - notes_width) // 2, top, notes_width, max(0, room.height - top))
    return Plan(shape, microbit, oled, notes)


def _stacked(room: Size, shape: Shape, oled_size: Size) -> Plan:
    """The OLED on top, and under it the micro:bit with the notes to its right."""
    left = max(0, room.width - oled_size.width) // 2
    top = oled_size.height + int(room.height > oled_size.height + shape.size.height)
    indent = shape.size.width + GAP
    notes = Region(left + indent, top, oled_size.width - indent, max(0, room.height - top))
    return Plan(shape, Region(left, top, *shape.size), Region(left, 0, *oled_size), notes)


def _fits(plan: Plan, room: Size) -> bool:
    parts = [plan.microbit, plan.oled or plan.microbit]
    return (
        all(room.region.contains_region(part) for part in parts)
        and plan.notes.height >= NOTES_LINES
        and plan.notes.width >= min(NOTES_COLUMNS, room.width)
    )
