"""The OLED as characters, and what goes where in the window."""

import random
from itertools import combinations

import pytest
from textual.geometry import Size

from host_sim.terminal import microbit, oled_text
from host_sim.terminal.layout import BRAILLE, HALF_BLOCKS, plan_board, share_window
from host_sim.terminal.lineart import line_art

DARK = bytes(128 * 64)


def pixels(drawing, left=0, top=0):
    picture = bytearray(128 * 64)
    for y, row in enumerate(drawing.split(), top):
        for x, mark in enumerate(row, left):
            picture[y * 128 + x] = mark == "#"
    return bytes(picture)


def test_half_blocks_lose_no_pixel():
    chance = random.Random(1)
    picture = bytes(chance.getrandbits(1) for _ in range(128 * 64))
    read_back = [
        mark in half
        for line in oled_text.half_blocks(picture)
        for half in ("▀█", "▄█")
        for mark in line
    ]
    assert bytes(read_back) == picture


def test_braille_puts_each_dot_in_its_place():
    lines = oled_text.braille(pixels("#..##. #..#.. #..#.. #..#.#", left=122, top=60))
    assert lines == [" " * 64] * 15 + [" " * 61 + "⡇⢸⢁"]


@pytest.mark.parametrize("place", [(0, 0), (50, 21), (121, 53)])
def test_a_white_card_becomes_an_outline_with_light_writing(place):
    card = "####### " * 4 + "##...## ###.### ###.### " + "####### " * 4
    writing = "....... " * 4 + "..###.. ...#... ...#..."
    outline = "####### " + "#.....# " * 9 + "#######"
    assert line_art(pixels(card, *place)) == (
        pixels(writing, *place),
        pixels(outline, *place),
        DARK,
    )


def test_a_key_cap_becomes_a_light_letter_on_tinted_paper():
    cap = ".######. ###..### ##.##.## ##....## ##.##.## ##.##.## .######."
    letter = "........ ...##... ..#..#.. ..####.. ..#..#.. ..#..#.."
    paper = ".######. " + "######## " * 5 + ".######."
    assert line_art(pixels(cap)) == (pixels(letter), DARK, pixels(paper))


@pytest.mark.parametrize(
    "drawing",
    [
        "#####.. #....#. #####.. #....#. #####..",  # a letter
        "###### ###### ##..## ##..## ###### ######",  # a bold one
        ".##.##. ####### ####### .#####. ..###.. ...#...",  # a solid heart
        "########## ########## " + "...####... " * 6,  # a heavy T
        "######.. #######. ###..### ###..### ######.. ######.. ###..### ###..### #######. ######..",
    ],
)
def test_what_is_already_light_on_dark_is_left_alone(drawing):
    assert line_art(pixels(drawing, 9, 9)) == (pixels(drawing, 9, 9), DARK, DARK)


@pytest.mark.parametrize("shape", [microbit.LARGE, microbit.MEDIUM, microbit.NARROW, microbit.LOW])
def test_every_size_of_microbit_shows_every_led_and_button(shape):
    def drawn(lit=None, held=""):
        leds = bytes(9 * (place == lit) for place in range(25))
        return tuple(tuple(strip) for strip in microbit.draw(shape, leds, held, False))

    pictures = [drawn(), drawn(held="A"), drawn(held="B"), *map(drawn, range(25))]
    assert len(set(pictures)) == 28


@pytest.mark.parametrize(
    ("window", "braille", "expected"),
    [
        ((80, 24), True, BRAILLE),
        ((120, 60), True, BRAILLE),
        ((130, 42), True, HALF_BLOCKS),
        ((143, 39), False, HALF_BLOCKS),
        ((120, 60), False, None),
        ((60, 20), True, None),
    ],
)
def test_the_oled_gets_the_best_drawing_that_fits(window, braille, expected):
    plan = plan_board(Size(window[0], window[1] - 1), True, braille)
    assert (plan.oled and plan.oled.size) == expected


def test_nothing_overlaps_or_leaves_the_window():
    for room in (Size(w, h) for w in range(25, 200, 3) for h in range(11, 60, 2)):
        parts = [part for part in plan_board(room, oled=True)[1:] if part]
        assert all(room.region.contains_region(part) for part in parts), room
        assert not any(one.intersection(other).area for one, other in combinations(parts, 2)), room


def test_boards_share_a_window_only_if_none_loses_its_oled():
    assert share_window(Size(80, 23), 3, oled=True) == []
    assert [place.y for place in share_window(Size(80, 23), 3, oled=False)] == [0, 0, 0]
    assert [place.y for place in share_window(Size(200, 30), 3, oled=True)] == [0, 0, 0]
    assert [place.y for place in share_window(Size(161, 50), 4, oled=True)] == [0, 0, 25, 25]
