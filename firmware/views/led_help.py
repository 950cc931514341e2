"""Which buttons the LEDs still have to explain: an arrow at the button, and then its job.

Help comes only when a player hesitates, and stops for each button once it has been used.
"""

import buttons
import leds
import oled

# The kinds of question are the phases BETTING, INSURING and PLAYING, and these.
MORE = 3
LIST = 4
AGAIN = 5  # after autoplay

known = 0  # a bit for each kind of question and each press


def forget() -> None:
    """Explain everything again, to a new player."""
    global known
    known = 0


def learn(kind: int, press: int) -> None:
    global known
    known |= 1 << 4 * kind + press % 4


def job(kind: int, keys: str, button: int) -> str:
    """A button's word in `keys`, such as "A:HIT B:STAND", or "" if it needs no explaining."""
    for key in keys.split():
        name, word = key.split(":")
        if button == ("A" in name) + buttons.B * ("B" in name):
            return "" if oled.address or known >> 4 * kind + button & 1 else word
    return ""


def lessons(kind: int, keys: str) -> list[tuple[int, str]]:
    """An arrow and a word for each button that still needs them."""
    found = [(leds.POINT + button, job(kind, keys, button)) for button in range(1, 4)]
    return [lesson for lesson in found if lesson[1]]
