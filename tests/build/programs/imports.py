import math as maths
import struct
from random import randint

try:
    import nonesuch
except ImportError:
    nonesuch = None

import helper
from helper import GREETING, Tally, tick


def late():
    import helper as again

    return again.ticks


def main():
    tick()
    helper.tick()
    print(helper.ticks, late(), GREETING, helper.describe(), nonesuch)
    helper.GREETING = "changed"
    print(helper.describe(), GREETING, Tally(2).double())
    print(maths.floor(2.5), struct.pack("<H", 258), randint(4, 4))


if __name__ == "__main__":
    main()
