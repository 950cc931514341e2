"""How a round is shown on the LEDs.

The game reaches any display through six calls: pose, answer, follow, dealer, result and tell.
text_view.py and the full edition's animated_view.py have the same six, and fall back on these.
"""

import buttons
import leds
import oled
import texts
from moves import BETS, BETTING, DEALER, INSURE, PLAYING, SHOWDOWN, SPLIT
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    import motion
    from buttons import pause as sleep  # it keeps up the chore
else:
    from microbit import sleep  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

BEAT_MS = 600
GUARD_MS = 500  # no press counts for this long after a surprise, so a double tap costs no chips

pending_scroll = ""  # the last result, until the LEDs have scrolled it


def hold(picture: int, ms: int, brightness: float = 1) -> int:
    """Show a picture until `ms` have passed or a press ends. Returns the press, or 0."""
    leds.show(picture, brightness)
    return buttons.wait(ms)


def pause_on(picture: int, ms: int) -> None:
    """A moment with no question. A press skips it, and in the full edition the ones after it."""
    if FULL:
        leds.show(picture)
        motion.pause(ms)
    else:
        hold(picture, ms)


def scroll(text: str) -> int:
    """Like hold(), for words that the OLED would otherwise show."""
    return 0 if oled.address else buttons.wait(leds.scroll(text))


def number(table: "Table", hand: int) -> int:
    """The picture of a hand's total."""
    return (leds.NUMBER if hand else leds.DOTS) + min(table.total(hand), leds.BUST)


def face(gain: int) -> int:
    return leds.WIN if gain > 0 else leds.LOSE if gain else leds.PUSH


def show_question(table: "Table", offer: int) -> int:
    """Put a question on show, and return its picture."""
    if table.phase == BETTING:
        picture = leds.BARS + BETS.index(offer)
    else:
        picture = leds.MOVE + offer if offer else number(table, table.turn)
    if not pending_scroll:
        leds.show(picture)
    if offer == INSURE:
        sleep(GUARD_MS)
    return picture


def answer(table: "Table", offer: int, picture: int) -> int:
    """Keep the LEDs telling the story until a press ends, and return it."""
    global pending_scroll
    other = picture  # what takes turns with the picture
    pulse = 1.0
    if table.phase == BETTING:
        title = "BET %d BANK %d" % (offer, table.bank)
        if table.rules[BET_ON_FIRST]:
            other = number(table, 1)
    else:
        title = texts.question(offer)
        other = number(table, table.turn if offer else DEALER)
        if not offer and table.soft(table.turn):
            pulse = 0.4
    press = (buttons.wait(BEAT_MS) or scroll(pending_scroll)) if pending_scroll else 0
    pending_scroll = ""
    cycle = 0
    while not press:
        cycle += 1
        press = (
            hold(picture, 300)
            or hold(picture, 300, pulse)
            or hold(picture, 300)
            or (scroll(title) if offer and table.phase == PLAYING else 0)
            or hold(other, BEAT_MS)
            or (scroll(title + " " + texts.keys(table, offer)) if cycle % 8 == 2 else 0)
        )
    return press


def show_move(table: "Table", hand: int, move: int) -> None:
    """After a move on `hand`, show each hand that has ended and announce each that starts."""
    leds.show(leds.NUMBER)  # a blink, since a hit can leave the total as it was
    sleep(60)
    starts = move == SPLIT
    while hand <= min(table.turn, table.hands):
        if starts:
            pause_on(leds.HAND + hand, BEAT_MS)
        if hand < table.turn or table.phase == SHOWDOWN:
            pause_on(number(table, hand), BEAT_MS)
        starts = True
        hand += 1


def dealer(table: "Table") -> None:
    """Show the dealer's latest card."""
    pause_on(number(table, DEALER), BEAT_MS)
    if table.total(DEALER) > 21:
        for step in range(4):
            pause_on(step % 2 * (leds.DOTS + leds.BUST), 100)


def result(table: "Table") -> None:
    global pending_scroll
    if table.hands > 1:
        for hand in range(1, table.hands + 1):
            pause_on(leds.HAND + hand, BEAT_MS)
            pause_on(face(table.gain(hand)), BEAT_MS)
    leds.show(face(table.net))
    pending_scroll = "%+d %d" % (table.net, table.bank)
    sleep(GUARD_MS)


def show_message(table: "Table", message: str) -> None:
    if oled.address:
        buttons.wait(1500)
    else:
        scroll(message)
    sleep(GUARD_MS)
