"""How the full edition shows a round: view.py's calls, with animation and sound.

With no OLED, view.py tells most of the story on the LEDs.
"""

from microbit import running_time

import buttons
import captions
import dealing
import faces
import felt
import frame
import leds
import marquee
import motion
import oled
import sound
import sprites
import view
import words
from moves import (
    BACK,
    BETTING,
    BLACKJACK,
    DEALER,
    DOUBLE,
    INSURE,
    NAMES,
    SHOWDOWN,
    SPLIT,
    STAND,
)
from rules import BET_ON_FIRST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture
    from main import Table

GLANCE_MS = 250  # to take in a total
SUSPENSE_MS = 350  # while the dealer's new card lies face down
RESULT_MS = 600  # after the chips have been counted
FLASH_MS = 120
COUNT_FRAMES = 10
CELEBRATION_FRAMES = 40
TENSE_TOTAL = 12  # the dealer's hard total, with the new card

finished = False  # the cards on the felt are the last round's
advice = ""  # shown with the next question
motto = ""  # under the rules, on an empty table
extra_offers = [BACK]  # what follows the moves in the `more` list


def pose(table: "Table", offer: int) -> int:
    """Put a question on show, and return its picture for the LEDs."""
    global advice
    if table.phase == BETTING:
        lay_bet(table, offer)
    else:
        lay_move(table, offer)
    advice = ""
    felt.set_keys(words.keys(table, offer))
    if table.phase == BETTING and not table.length[DEALER]:
        welcome(table)
    else:
        felt.show()
    motion.relax()
    return view.pose(table, offer)


def answer(table: "Table", offer: int, picture: int) -> int:
    press = view.answer(table, offer, picture)
    if press == buttons.A and table.phase == BETTING:
        sound.play(sound.CHIP)
    return press


def lay_bet(table: "Table", bet: int) -> None:
    if finished and not table.length[DEALER]:
        clear_felt()
    if table.noted:
        felt.set_stake(bet)
    else:
        felt.offer_bets(table.bank, bet)
    felt.set_bank(table.bank)
    if not table.length[DEALER]:
        dealing.catch_up(table, 1)
        felt.say([advice or "PLACE YOUR BET"])
    elif advice:
        sum_up(table, [advice])


def lay_move(table: "Table", offer: int) -> None:
    felt.set_mood(sprites.WATCHFUL if advice or offer == INSURE else sprites.CALM)
    if offer == INSURE:
        felt.say(["INSURE FOR %d?" % (table.bet // 2)])
    elif offer:
        offers = [move for move in range(DOUBLE, INSURE) if table.allows(move)] + extra_offers
        felt.say([NAMES[move].upper() for move in offers], offers.index(offer))
    elif advice:
        felt.say([advice])
    else:
        felt.say(captions.totals(table, table.turn), table.turn - 1)


def welcome(table: "Table") -> None:
    """An empty table has room for its rules."""
    felt.paint()
    for page, line in enumerate(captions.house_rules(table) + [motto]):
        frame.centre(page, sprites.small(line), 75)
    frame.send()


def clear_felt() -> None:
    global finished
    finished = False
    quieten()
    dealing.sweep([felt.theirs, felt.yours])


def quieten() -> None:
    felt.set_mood(sprites.CALM)
    felt.set_keys("")
    felt.say([])


def follow(table: "Table", hand: int, move: int) -> None:
    """After a move on `hand`, show each hand that has ended, and then the one to play."""
    felt.set_stake(table.staked)
    if finished:
        clear_felt()
    quieten()
    if move == SPLIT:
        dealing.sweep([felt.yours], 1)
    last = min(table.turn, table.hands)
    for shown in range(hand, last + 1):
        drew = shown != hand or len(felt.yours.cards) != table.length[shown]
        dealing.catch_up(table, shown)
        felt.say(captions.totals(table, shown), shown - 1)
        if oled.address:
            leds.show(view.number(table, shown))
        if table.total(shown) > 21:
            dealing.shake(felt.yours)
        if drew and (shown < last or table.phase == SHOWDOWN):
            linger(GLANCE_MS if table.hands == 1 else view.BEAT_MS)
    if not oled.address and (move != STAND or table.hands > 1):  # or there is nothing new to see
        view.follow(table, hand, move)


def linger(ms: int) -> None:
    """Leave the felt on show."""
    if oled.address and not motion.hurry:
        felt.show()
        motion.pause(ms)


def dealer(table: "Table") -> None:
    """Show the dealer's latest card. Once it is getting close, each comes face down at first."""
    felt.set_mood(sprites.WATCHFUL)
    if 2 < table.length[DEALER] <= felt.SIDE_BY_SIDE and table.hard[DEALER] >= TENSE_TOTAL:
        dealing.slide(felt.theirs, faces.FACE_DOWN)
        linger(SUSPENSE_MS)
    dealing.catch_up(table, table.hands)
    dots = view.number(table, DEALER)
    leds.show(dots)
    linger(GLANCE_MS)
    if not oled.address:
        motion.pause(view.BEAT_MS)
        if table.total(DEALER) > 21:
            flash(dots, 0)


def flash(picture: int, dim: float) -> None:
    for step in range(6):
        leds.show(picture, 1 if step % 2 else dim)
        motion.pause(FLASH_MS)


def result(table: "Table") -> None:
    global finished
    finished = True
    net = table.net
    natural = table.score(1) == BLACKJACK and net > 0
    mood = sprites.GLUM if net > 0 else sprites.SMUG if net else sprites.CALM
    felt.set_mood(sprites.SHOCKED if net > 0 and (natural or table.total(DEALER) > 21) else mood)
    if natural:
        celebrate(sound.BLACKJACK, felt.yours.pictures, "BLACKJACK!")
    else:
        sound.play(sound.WIN if net > 0 else sound.LOSE if net else sound.PUSH)
    if oled.address:
        pay(table)
    else:
        view.result(table)
    sum_up(table, [])


def pay(table: "Table") -> None:
    """Announce the result, and count the chips."""
    leds.show(view.face(table.net))
    view.news = words.result(table)  # it keeps the face on the LEDs for a moment longer
    felt.announce(view.news, captions.reason(table), table.net > 0)
    felt.set_stake(table.staked + table.net)
    felt.show()
    guarded_until = running_time() + view.GUARD_MS
    for step in felt.frames(COUNT_FRAMES):
        felt.set_bank(table.bank - table.net * (COUNT_FRAMES - step) // COUNT_FRAMES)
    # Where the first card comes before the bet, it sweeps this round away: leave time to read.
    linger(2 * RESULT_MS if table.rules[BET_ON_FIRST] else RESULT_MS)
    buttons.pause(guarded_until - running_time())


def sum_up(table: "Table", remarks: list[str]) -> None:
    """The line that stays on show until the next deal."""
    if table.hands > 1 and not remarks:
        felt.say(captions.marks(table) + ["%+d" % table.net], table.hands)
    else:
        felt.say([words.result(table)] + remarks)


def celebrate(tune: str, emblems: list["Picture"], heading: str) -> None:
    sound.play(tune)
    leds.show(leds.STAR)
    if not oled.address:
        flash(leds.STAR, 0.3)
    elif not motion.hurry:
        marquee.play(CELEBRATION_FRAMES, emblems, sprites.bold(heading))


def tell(table: "Table", message: str) -> None:
    """Something that the player must not miss."""
    felt.say([message])
    felt.set_bank(table.bank)
    felt.set_stake(0)
    felt.set_keys("")
    felt.show()
    view.tell(table, message)
