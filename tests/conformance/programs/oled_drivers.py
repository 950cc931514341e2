"""Draws a quarter of the screen in each of four styles of OLED driver.

The styles are the common ones, written afresh. Each quarter gets the same staircase.
"""

from microbit import i2c
from ustruct import pack_into

ADDRESS = 0x3C
STAIRS = bytes([1 << (x % 8) for x in range(128)])


def commands(*values):
    i2c.write(ADDRESS, b"\x00" + bytearray(values))


def one_at_a_time(*values):
    for value in values:
        i2c.write(ADDRESS, bytes([0x80, value]))


def pointer_commands_in_horizontal_mode(page):
    """As the best-known micro:bit drivers do, with a page window of 0 to 63."""
    commands(0x20, 0, 0x21, 0, 127, 0x22, 0, 63)
    commands(0xB0 | page)
    commands(0x00)
    commands(0x10)
    screen = bytearray(257)
    screen[0] = 0x40
    for x in range(0, 256, 2):
        pack_into(">BB", screen, 1 + x, STAIRS[x % 128], STAIRS[x % 128 + 1])
    i2c.write(ADDRESS, screen)


def windows_sent_byte_by_byte(page):
    """As ports of MicroPython's own driver do."""
    one_at_a_time(0x20, 0, 0x21, 0, 127, 0x22, page, page + 1)
    for start in range(0, 256, 16):
        i2c.write(ADDRESS, b"\x40" + STAIRS[start % 128 :][:16])


def vertical_mode(page):
    commands(0x20, 1, 0x21, 0, 127, 0x22, page, page + 1)
    for column in STAIRS:
        i2c.write(ADDRESS, bytes([0x40, column, column]))


def page_mode_with_the_pointer_in_the_same_write(first_page):
    commands(0x20, 2)
    for page in (first_page, first_page + 1):
        i2c.write(ADDRESS, bytes([0x80, 0xB0 | page, 0x80, 0x00, 0x80, 0x10, 0x40]) + STAIRS)


i2c.init(freq=400000)
one_at_a_time(0xAE, 0xD5, 0xF0, 0xA8, 0x3F, 0xD3, 0, 0x40, 0x8D, 0x14, 0xA1, 0xC8, 0xDA, 0x12)
commands(0x81, 0xCF, 0xD9, 0xF1, 0xDB, 0x40, 0xA4, 0xA6, 0xD6, 0, 0xAF)
pointer_commands_in_horizontal_mode(0)
windows_sent_byte_by_byte(2)
vertical_mode(4)
page_mode_with_the_pointer_in_the_same_write(6)
print("drawn: yes")
