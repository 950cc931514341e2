"""Start a program on a V1, a piece at a time.

A V1 never frees main.py's parse tree, so main.py is only the last loop here and the call after it.
The rest goes in the file `~start`, which main.py runs first. Every global costs heap for good.
"""

from gc import collect
from typing import Any

# Blackjack has one program for an OLED, and another for the LEDs alone. They leave no heap for a
# piece's text while it is compiled, so that stays in the flash, ahead of the files.
IN_FLASH = True
FILES_AT, SPARE_PAGE = 0, 0xFD  # the filesystem's address, and the mark of a page that it skips
SLOTS = 1  # how many globals the program needs
DIGITS = 5

if IN_FLASH:
    import microbit

    microbit.display.show(microbit.Image.DIAMOND)  # to show that the game is loading
    for address in b"\x3c\x3d\x3c\x3d":  # an OLED has either address, and may miss a first call
        try:
            microbit.i2c.write(address, b"\0\xe3")  # its command to do nothing
            name = "~oled"
            break
        except OSError:
            name = "~leds"
    del microbit, address

if IN_FLASH:
    from machine import mem8, mem32  # type: ignore[attr-defined]

    # The file has each piece's size and address. If the runtime has had to move every chunk up by a
    # page, a second file has the addresses there.
    file = open(name + "+" * (mem8[FILES_AT] == SPARE_PAGE), "rb")
    del name, mem8
    collect()
    # The third and fourth words of these objects are their size and their address. So reading into
    # `place` makes `text` refer to the next piece. Addresses differ only in their low two bytes.
    text, place = bytes(1), bytearray(6)
    mem32[id(text) + 12] = FILES_AT
    mem32[id(place) + 12] = id(text) + 8
    del mem32
else:
    file = open("~code", "rb")  # the number of pieces, and then each one after its size
    pieces = int(file.read(DIGITS))

# fromkeys() allocates the dictionary's final size at once. One that grew would have to be copied
# late in loading, when there is no room for two.
program: dict[Any, Any] = dict.fromkeys(bytes(SLOTS))

if IN_FLASH:
    while file.readinto(place):
        collect()
        exec(text, program)
else:
    for pieces in range(pieces):  # noqa: B007, B020 (a new name would take heap)
        collect()
        exec(file.read(int(file.read(DIGITS))), program)
program["__main__"]()
