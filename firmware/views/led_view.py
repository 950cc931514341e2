"""How a round is shown on the LEDs. view.pyi describes the calls that every view has."""

import buttons
import leds
import oled
import texts
from moves import BETS, BETTING, BUSTED, DEALER, INSURE, PLAYING, SHOWDOWN, SPLIT
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    import motion
    from buttons import pause as sleep  # which goes on calling buttons.chore
else:
    from microbit import sleep  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

MOMENT_MS = 600
GUARD_MS = 500  # no press counts for this long after a surprise, so a double tap costs no chips

# Words to scroll before the next question. Until then the last picture stays, even with an OLED.
pending_scroll = ""


def scroll_later(text: str) -> None:
    global pending_scroll
    pending_scroll = text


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
    if table.phase == BETTING:
        picture = leds.FIRST_BET + BETS.index(offer)
    else:
        picture = leds.MOVE + offer if offer else number(table, table.turn)
    if not pending_scroll:
        leds.show(picture)
    if offer == INSURE:
        sleep(GUARD_MS)
    return picture


def answer(table: "Table", offer: int, picture: int) -> int:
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
    press = (buttons.wait(MOMENT_MS) or scroll(pending_scroll)) if pending_scroll else 0
    pending_scroll = ""
    cycle = 0
    while not press:
        cycle += 1
        press = (
            hold(picture, 300)
            or hold(picture, 300, pulse)
            or hold(picture, 300)
            or (scroll(title) if offer and table.phase == PLAYING else 0)
            or hold(other, MOMENT_MS)
            or (scroll(title + " " + texts.keys(table, offer)) if cycle % 8 == 2 else 0)
        )
    return press


def show_move(table: "Table", hand: int, move: int) -> None:
    leds.show(leds.NUMBER)  # a blink, since a hit can leave the total as it was
    sleep(60)
    starts = move == SPLIT
    while hand <= min(table.turn, table.hands):
        if starts:
            pause_on(leds.HAND + hand, MOMENT_MS)
        if hand < table.turn or table.phase == SHOWDOWN:
            pause_on(number(table, hand), MOMENT_MS)
        starts = True
        hand += 1


def show_dealer(table: "Table") -> None:
    pause_on(number(table, DEALER), MOMENT_MS)
    if table.outcome(DEALER) == BUSTED:
        for step in range(4):
            pause_on(step % 2 * (leds.DOTS + leds.BUST), 100)


def show_result(table: "Table") -> None:
    global pending_scroll
    if table.hands > 1:
        for hand in range(1, table.hands + 1):
            pause_on(leds.HAND + hand, MOMENT_MS)
            pause_on(face(table.gain(hand)), MOMENT_MS)
    leds.show(face(table.net))
    pending_scroll = "%+d %d" % (table.net, table.bank)
    sleep(GUARD_MS)


def show_message(table: "Table", message: str) -> None:
    if oled.address:
        buttons.wait(1500)
    else:
        scroll(message)
    sleep(GUARD_MS)
