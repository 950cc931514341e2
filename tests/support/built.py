"""Small programs through the build, and what it makes of them run on this computer."""

import io
from contextlib import redirect_stdout
from textwrap import dedent

from bitjack.build.edition import START_NAME, compile_program
from bitjack.build.gather import Program

# Every rule that adds code, and the biggest shoe.
LARGEST_RULES = "decks=8,soft=hit,resplit_aces=yes,double=9-11,das=no,bet=first,payout=6:5"


def one_file(source):
    return Program("mine", {"mine": dedent(source)}, {"font": b"glyphs"}, {"mine": "mine.py"})


def compiled(source, board="v1"):
    return compile_program(one_file(source), board)


def text_of(edition):
    return "\n".join(piece.text for piece in edition.pieces)


def printed(*texts):
    namespace = {}
    with redirect_stdout(io.StringIO()) as output:
        for text in texts:
            exec(text, namespace)
    return output.getvalue()


def printed_by(edition):
    return printed(*(piece.text for piece in edition.pieces), f"{START_NAME}()")
