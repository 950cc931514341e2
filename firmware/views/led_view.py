"""How a round is shown on the LEDs. view.pyi describes the calls that every view has.

Your cards rise from below, brightly. The dealer's drop from above, dimly. After a card comes the
hand's total, just as bright or dim. A face is the result, and then your chips scroll past.

The first press cuts everything short, up to the next question: see buttons.note_press().
"""

from microbit import Image, display

import buttons
import journal
import led_help
import leds
import oled
import texts
from main import Table
from moves import (
    BETS,
    BETTING,
    BLACKJACK,
    DEALER,
    DOUBLE,
    HIT,
    INSURE,
    PLAYING,
    SPLIT,
)
from rules import BET_ON_FIRST
from settings import FULL

if FULL:
    from buttons import pause as sleep  # which keeps the background task going
else:
    from microbit import sleep  # type: ignore[assignment]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # A picture, words to scroll, or a picture and then words.
    Sign = int | Image | str | tuple[int | Image, str]

YOURS = 1  # any hand but DEALER
DIM = 0.36  # the dealer's brightness: level 3 of 9
SLIDE_MS = 30  # for each row that a card moves
PASSING_MS = 350
GLANCE_MS = 450
MOMENT_MS = 600
READ_MS = 800
GUARD_MS = 500  # no press counts for this long after a surprise, so a double tap costs no chips
NUMBER_MS = 1950  # the longest that a number may take to scroll
TICK_MS = 6  # a scroll can move only at a multiple of this
HELP_EVERY = 8  # turns of a question's pictures
SPELLED_FROM = 100  # bets with too many digits to fit the LEDs

new_round = True  # nothing has been asked since the last result
chips_read = False  # the chips have scrolled past, unskipped, since they last changed

# Only the full edition uses these.
pending_scroll = ""  # words for the start of the next question
extra_signs: "Sequence[Sign]" = ()  # they take turns with the hand, at a question
dealer_total = 0  # if the hole card is known, this is shown instead of the dealer's card


def scroll_later(text: str) -> None:
    global pending_scroll
    pending_scroll = text


def set_extra_signs(signs: "Sequence[Sign]") -> None:
    global extra_signs
    extra_signs = signs


def set_dealer_total(total: int) -> None:
    global dealer_total
    dealer_total = total


# The pieces that everything is made of


def hold(picture: "int | Image", ms: int, hand: int = YOURS, rows: int = 0) -> None:
    """Show a picture, as one of `hand`'s. It first slides in by `rows`, from that hand's side."""
    if not buttons.pressed:
        image: Image = picture if FULL and not isinstance(picture, int) else leds.image(picture)  # type: ignore[arg-type]
        while rows >= 0 and not buttons.pressed:
            display.show(image.shift_down(rows) if hand else image.shift_up(rows) * DIM)  # type: ignore[arg-type, operator]
            buttons.note_press(buttons.wait(SLIDE_MS if rows else ms))
            rows -= 1


def rank(card: int) -> int:
    """The picture of a card."""
    card %= 13
    return leds.NUMBER + card + 1 if 0 < card < 10 else leds.LETTER + card % 9


def deal(card: int, hand: int, ms: int) -> None:
    hold(rank(card), ms, hand, 4)


def scroll(text: str, column_ms: int = leds.COLUMN_MS) -> None:
    """Words for a board with no OLED. They always scroll, so no letter is mistaken for a digit."""
    if not (buttons.pressed or oled.address):
        buttons.note_press(buttons.wait(leds.scroll(text, column_ms)))


def number(chips: int) -> None:
    text = str(chips)
    scroll(text, TICK_MS * min(14, NUMBER_MS // TICK_MS // (6 * len(text) + 3)))


def explain(picture: "int | Image", words: str) -> None:
    hold(picture, GLANCE_MS)
    scroll(words)


def show_sign(sign: "Sign", ms: int = READ_MS) -> None:
    if isinstance(sign, tuple):
        explain(*sign)
    elif isinstance(sign, str):
        scroll(sign)
    else:
        hold(sign, ms)


def take_turns(signs: "Sequence[Sign]") -> int:
    """Go round the signs until a press ends, and return it. At least one must have a picture."""
    while not buttons.pressed:
        for sign in signs:
            show_sign(sign)
    return buttons.take_press()


def total(table: Table, hand: int) -> int:
    """The picture of a hand's total."""
    return leds.NUMBER + min(table.total(hand), leds.BUST)


def face(gain: int) -> int:
    return leds.named("win") if gain > 0 else leds.named("lose") if gain else leds.named("push")


# Questions


def show_question(table: Table, offer: int) -> int:
    global new_round
    if new_round and table.bet:
        sleep(GUARD_MS // 2)  # for a press that was meant to skip the result, but came late
    if table.phase == BETTING:
        picture = leds.FIRST_BET + BETS.index(offer)
        if new_round and not oled.address:
            buttons.take_press()  # skipping the result must not skip the card to bet on
            show_first_card(table)
    else:
        picture = leds.MOVE + offer if offer else total(table, table.turn)
    new_round = False
    leds.show(picture)
    if offer == INSURE:
        sleep(GUARD_MS)
    return picture


def answer(table: Table, offer: int, picture: int) -> int:
    global pending_scroll
    kind = led_help.MORE if offer and table.phase == PLAYING else table.phase
    if FULL and pending_scroll:
        explain(picture, pending_scroll)
        pending_scroll = ""
    turn = 0
    while not buttons.pressed:
        step = turn % HELP_EVERY  # steps 1 to 3 are for explaining A, B and BOTH
        hold(picture, GLANCE_MS)
        job = step and led_help.job(kind, texts.keys(table, offer), step)
        if job:
            explain(leds.POINT + step, job)
        elif kind == BETTING:
            remind_of_chips(table, offer, picture, turn)
        elif offer and not step:
            scroll(texts.short_name(offer))
        else:
            remind_of_hand(table)
        hold(picture, MOMENT_MS)
        if kind == BETTING:
            show_first_card(table)
        elif FULL and dealer_total:
            hold(leds.NUMBER + dealer_total, READ_MS, DEALER)
        else:
            deal(table.journal[1], DEALER, READ_MS)
        turn += 1
    if turn > buttons.BOTH:
        led_help.learn(kind, buttons.BOTH)  # reading about A+B once is enough
    led_help.learn(kind, buttons.pressed)
    return buttons.take_press()


def remind_of_chips(table: Table, bet: int, picture: int, turn: int) -> None:
    global chips_read
    if not turn and bet >= SPELLED_FROM:
        number(bet)
    hold(picture, 2000 if chips_read else GLANCE_MS)
    if not oled.address:
        show_first_card(table)
        hold(leds.named("chips"), GLANCE_MS)
        number(table.bank)
    chips_read = chips_read or not buttons.pressed


def remind_of_hand(table: Table) -> None:
    """The total, and a sign if there is more to know: a pair to split, or a soft hand's ace."""
    hold(total(table, table.turn), 1200)
    if table.allows(SPLIT):
        hold(leds.MOVE + SPLIT, GLANCE_MS)
    elif table.soft(table.turn):
        hold(leds.LETTER, GLANCE_MS)
    if FULL:
        for sign in extra_signs:
            show_sign(sign, GLANCE_MS)


def show_first_card(table: Table) -> None:
    if table.rules[BET_ON_FIRST] and table.noted:
        hold(rank(table.journal[0]), MOMENT_MS, YOURS, 4)  # deal() would nest too deeply for a V1


# What happens between questions


def show_move(table: Table, hand: int, move: int) -> None:
    just_dealt = move == HIT and table.length[hand] == 2
    if just_dealt:
        deal(table.journal[1], DEALER, MOMENT_MS)
    if move in (HIT, DOUBLE, SPLIT):
        show_hand(table, hand, just_dealt or move == SPLIT)
    while hand < min(table.turn, table.hands):
        hand += 1
        show_hand(table, hand, True)


def show_hand(table: Table, hand: int, whole: bool) -> None:
    """All of a hand's cards, or only the newest, and then its total."""
    if whole and table.hands > 1:
        hold(leds.HAND + hand, MOMENT_MS)
    for card in journal.cards_of(table, hand)[0 if whole else -1 :]:
        deal(card, hand, GLANCE_MS)
    if hand < table.turn or table.phase != PLAYING:  # otherwise the question shows the total
        show_total(table, hand, READ_MS)


def show_total(table: Table, hand: int, ms: int) -> None:
    if table.outcome(hand) == BLACKJACK:
        for step in range(12):
            hold(leds.BURST + step % 4, 90, hand)
    hold(total(table, hand), ms, hand)


def show_dealer(table: Table) -> None:
    if dealer_matters(table):
        deal(table.journal[table.noted - 1], DEALER, GLANCE_MS)
        show_total(table, DEALER, PASSING_MS)


def dealer_matters(table: Table) -> bool:
    """After a bust, more cards would look as if the round were still open."""
    return table.hard[1] <= 21 or table.hands > 1 or table.insurance > 0


def show_result(table: Table, with_chips: bool = True) -> None:
    global chips_read
    if dealer_matters(table):
        hold(total(table, DEALER), GLANCE_MS, DEALER)  # the last total stays for longer
    if table.hands > 1:
        for hand in range(1, table.hands + 1):
            hold(total(table, hand), MOMENT_MS)
            hold(face(table.gain(hand)), GLANCE_MS)
        hold(leds.NUMBER, GLANCE_MS)
    hold(face(table.net), 2 * PASSING_MS)
    if with_chips:
        number(table.bank)
    chips_read = not buttons.pressed
    end_round()
    if buttons.pressed:  # however much is skipped, the face is seen
        leds.show(face(table.net))
        sleep(GUARD_MS // 2)  # the next question has the other half


def end_round() -> None:
    global new_round
    new_round = True


def show_restake(table: Table) -> None:
    """New chips drop in from the dealer's side, and their number scrolls past."""
    buttons.take_press()
    hold(leds.named("chips"), READ_MS, DEALER, 4)
    number(table.bank)
    sleep(GUARD_MS)
