from microbit import Image
from report import check


def lit_columns(character):
    glyph = Image(character)
    lit = []
    for x in range(5):
        for y in range(5):
            if glyph.get_pixel(x, y):
                lit.append(x)
    return character, lit[:1], lit[-1:]


for code in range(32, 127):
    check(str(code), lambda code=code: lit_columns(chr(code)))
