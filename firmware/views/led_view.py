"""How a round is shown on the LEDs. view.pyi describes the calls that every view has."""

import buttons
import led_help
import leds
import oled
import texts
from main import Table
from moves import BETS, BETTING, BUSTED, DEALER, HINT, INSURE, PLAYING, SHOWDOWN, SPLIT
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    import motion
    from buttons import pause as sleep  # which goes on calling buttons.background_task
else:
    from microbit import sleep  # type: ignore[assignment]


MOMENT_MS = 600
FLASH_MS = 120
GUARD_MS = 500  # no press counts for this long after a surprise, so a double tap costs no chips
PAIR = leds.named("pair")

# Words to scroll before the next question. Until then the last picture stays, even with an OLED.
pending_scroll = ""
advice = ""  # a word to spell all through the next question
bet_reminder = "BET %d BANK %d"  # scrolled now and then, with the bet and the chips


def advise(word: str) -> None:
    global advice
    advice = word


def set_bet_reminder(words: str) -> None:
    global bet_reminder
    bet_reminder = words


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


def flash(picture: int, dim: float) -> None:
    """For the full edition only."""
    for step in range(6):
        leds.show(picture, 1 if step % 2 else dim)
        motion.pause(FLASH_MS)


def scroll(text: str) -> int:
    """Like hold(), for words that the OLED would otherwise show."""
    return 0 if oled.address else buttons.wait(leds.scroll(text))


def number(table: Table, hand: int) -> int:
    """The picture of a hand's total."""
    return (leds.NUMBER if hand else leds.DOTS) + min(table.total(hand), leds.BUST)


def face(gain: int) -> int:
    return leds.named("win") if gain > 0 else leds.named("lose") if gain else leds.named("push")


def show_question(table: Table, offer: int) -> int:
    if table.phase == BETTING:
        picture = leds.FIRST_BET + BETS.index(offer)
    else:
        picture = leds.MOVE + offer if offer else number(table, table.turn)
    if not pending_scroll:
        leds.show(picture)
    if offer == INSURE:
        sleep(GUARD_MS)
    return picture


def answer(table: Table, offer: int, picture: int) -> int:
    """Take turns: the question's `picture` and its word, the hand, the dealer, and any help."""
    global pending_scroll, advice
    kind = table.phase
    keys = texts.keys(table, offer)
    word = ""
    own = other = picture
    pulse: float = 1
    if kind != BETTING:
        own = other = number(table, table.turn)
        if offer:
            word = texts.short_name(offer)
            kind += led_help.MORE - PLAYING if kind == PLAYING else 0
        else:
            other = number(table, DEALER)
            word = "YOU" * led_help.is_first(kind)
            pulse = 0.4 if table.soft(table.turn) else 1
    elif table.rules[BET_ON_FIRST]:
        own = other = number(table, 1)
        word = "BET %d" % offer
    pair = not offer and table.allows(SPLIT)
    if pair:
        keys = keys.replace("MORE", "SPLIT")
    if FULL and advice:
        picture, word, advice = leds.MOVE + HINT, advice, ""
    press = (buttons.wait(MOMENT_MS) or scroll(pending_scroll)) if pending_scroll else 0
    pending_scroll = ""
    if not press and kind == BETTING and led_help.is_first(kind):
        press = introduce()
    cycle = 0
    while not press:
        cycle += 1
        press = (
            (led_help.spell(picture, word) if word else 0)
            or hold(own, 300)
            or (hold(PAIR, MOMENT_MS) if pair else hold(own, 300, pulse))
            or hold(own, 300)
            or (led_help.spell(other, "DEALER") if word == "YOU" else 0)
            or hold(other, MOMENT_MS)
        )
        for arrow, job in led_help.lessons(kind, keys, pair):
            press = press or hold(own, 300) or led_help.spell(arrow, job) or hold(own, 300)
        if not press and kind == BETTING and not word and cycle % 8 == 2:
            press = scroll(bet_reminder % (offer, table.bank))
    led_help.learn(kind, press)
    return press


def introduce() -> int:
    return (
        scroll("BITJACK")
        or hold(leds.NUMBER + 21, 1000)
        or led_help.spell(leds.POINT + buttons.B, "B")
        or led_help.spell(leds.POINT + buttons.B, "DEALS")
    )


def show_move(table: Table, hand: int, move: int) -> None:
    leds.show(leds.NUMBER)  # a blink, since a hit can leave the total as it was
    sleep(60)
    starts = move == SPLIT
    while hand <= min(table.turn, table.hands):
        if starts:
            pause_on(leds.HAND + hand, MOMENT_MS)
        if hand < table.turn or table.phase >= SHOWDOWN:
            pause_on(number(table, hand), MOMENT_MS)
        starts = True
        hand += 1


def show_dealer(table: Table) -> None:
    pause_on(number(table, DEALER), MOMENT_MS)
    if table.outcome(DEALER) == BUSTED:
        for step in range(4):
            pause_on(leds.DOTS + leds.BUST if step % 2 else leds.NUMBER, 100)


def show_result(table: Table) -> None:
    global pending_scroll
    if table.hands > 1:
        for hand in range(1, table.hands + 1):
            pause_on(leds.HAND + hand, MOMENT_MS)
            pause_on(face(table.gain(hand)), MOMENT_MS)
    leds.show(face(table.net))
    pending_scroll = "%s BANK %d" % (texts.result(table) if table.net else "TIE", table.bank)
    sleep(GUARD_MS)


def show_message(table: Table, message: str) -> None:
    scroll_later("")
    if oled.address:
        buttons.wait(1500)
    else:
        scroll(message)
    sleep(GUARD_MS)
