"""Start a program on a V1, from a file of plain pieces: their number, then each after its length.

A V1 never frees main.py's parse tree, so main.py is only the last two statements here. The rest
goes in the file `~start`, which main.py runs first. Every global costs heap for good.
"""

from gc import collect
from typing import Any

BY_DISPLAY = True  # there is one program for an OLED, and another for the LEDs alone
SLOTS = 1  # how many globals the program needs
DIGITS = 5  # in each number of the file

if BY_DISPLAY:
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
else:
    name = "~code"

file = open(name, "rb")
del name
pieces = int(file.read(DIGITS))
# fromkeys() allocates the dictionary's final size at once. One that grew would have to be copied
# late in loading, when there is no room for two.
program: dict[Any, Any] = dict.fromkeys(bytes(SLOTS))

for pieces in range(pieces):  # noqa: B007, B020 (a new name would take heap)
    collect()
    exec(file.read(int(file.read(DIGITS))), program)
program["__main__"]()
