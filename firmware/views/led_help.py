"""Help on the LEDs: an arrow at a button, and then its job, a letter at a time.

A button is explained until the player has used it for that kind of question.
"""

from microbit import display

import buttons
import leds
import oled
import store
from moves import BETTING, PLAYING
from settings import BANK, FULL

if FULL:
    from save_fields import ROUNDS

# The kinds of question are the phases BETTING, INSURING and PLAYING, and these.
MORE = 3
LIST = 4
AGAIN = 5  # after autoplay

SIGN_MS = 400
LETTER_MS = 280
WORD_MS = 1450  # at most, so that help never hides a hand for 2 s
PRACTISED = 5  # after this many saves, betting, hitting and standing need no help

# Four bits for each kind of question: it has been answered at all, with A, with B, and with both.
ANSWERED = 1
A_AND_B = 6
EVERYDAY = 1 << 4 * BETTING | 1 << 4 * PLAYING  # times some bits, gives them for both questions
known = 0
saves_before = 0  # how many saves were an earlier player's


def start() -> None:
    """A player who has a save needs no introduction, unless the menu made it before any round."""
    global known
    if FULL and store.record[ROUNDS : ROUNDS + 1] == [0] and store.record[store.CHIPS] == BANK:
        forget()
    elif store.record[store.SEQUENCE]:
        known = ANSWERED * EVERYDAY
        learn(BETTING, 0)


def forget() -> None:
    """Explain everything again, to a new player."""
    global known, saves_before
    known = 0
    saves_before = store.record[store.SEQUENCE]


def learn(kind: int, press: int) -> None:
    global known
    known |= (ANSWERED | 1 << press & 15) << 4 * kind
    if store.record[store.SEQUENCE] - saves_before >= PRACTISED:
        known |= A_AND_B * EVERYDAY


def is_first(kind: int) -> bool:
    return not (oled.address or known >> 4 * kind & ANSWERED)


def lessons(kind: int, keys: str, stress_both: bool = False) -> list[tuple[int, str]]:
    """An arrow and a word for each of `keys`, such as "A:HIT B:STAND", that still needs them.

    A+B is mentioned only along with another button, unless it matters now.
    """
    used = known >> 4 * kind
    found = []
    for key in keys.split():
        name, word = key.split(":")
        button = ("A" in name) + buttons.B * ("B" in name)
        if not (oled.address or used >> button & 1) and (stress_both or ~used & A_AND_B):
            if button == buttons.BOTH:
                found.append((leds.POINT + button, "A+B"))  # its picture alone is not plain
            found.append((leds.POINT + button, word))
    return found


def spell(sign: int, word: str) -> int:
    """Show a picture and then a word, until a press ends. Returns the press, or 0."""
    leds.show(sign)
    press = buttons.wait(SIGN_MS)
    if press or oled.address:
        return press
    for letter in word:  # a letter that follows itself needs a gap, or 100 would read as 10
        word = word.replace(letter + letter, letter + " " + letter)
    ms = min(LETTER_MS, WORD_MS // len(word))
    display.show(word, delay=ms, wait=False)
    return buttons.wait(ms * len(word))
