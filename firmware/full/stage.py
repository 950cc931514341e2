"""How the full edition shows a round: view.py's calls, with animation and sound.

With no OLED, view.py tells the story on the LEDs, and this adds only the sound.
"""

from microbit import running_time

import buttons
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
    BETS,
    BETTING,
    BLACKJACK,
    DEALER,
    DOUBLE,
    INSURE,
    NAMES,
    SHOWDOWN,
    SPLIT,
)
from rules import BET_ON_FIRST, DEALER_STANDS, HITS_SOFT, PAYOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture
    from main import Table

GLANCE_MS = 250  # to take in a total
SUSPENSE_MS = 400  # before the dealer draws
COUNT_FRAMES = 10
CELEBRATION_FRAMES = 40
PAYOUT_NAMES = {15: "3:2", 12: "6:5", 10: "1:1"}

finished = False  # the cards on the felt are the last round's
advice = ""  # shown with the next question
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
    if table.phase == BETTING and not table.noted:
        welcome(table, offer)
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
    felt.set_bank(table.bank)
    felt.set_stake(bet)
    if not table.length[DEALER]:
        if finished:
            clear_felt()
        dealing.catch_up(table, 1)
        felt.say(["PLACE YOUR BET"])


def lay_move(table: "Table", offer: int) -> None:
    felt.mood = sprites.STERN if advice else sprites.CALM
    if offer == INSURE:
        felt.mood = sprites.WATCHFUL
        felt.say(["INSURE FOR %d?" % (table.bet // 2)])
    elif offer:
        offers = [move for move in range(DOUBLE, INSURE) if table.allows(move)] + extra_offers
        felt.say([NAMES[move].upper() for move in offers], offers.index(offer))
    elif advice:
        felt.say([advice])
    else:
        list_hands(table, table.turn)


def welcome(table: "Table", bet: int) -> None:
    """An empty table has room for its rules, and for all the bets side by side."""
    felt.paint()
    stands = table.rules[DEALER_STANDS]
    soft = "HITS" if table.rules[HITS_SOFT] else "AND ON"
    lines = (
        "BLACKJACK PAYS " + PAYOUT_NAMES[table.rules[PAYOUT]],
        "DEALER STANDS ON %d" % stands,
        "%s SOFT %d" % (soft, stands),
    )
    for page, line in enumerate(lines):
        frame.centre(page, sprites.small(line), 76)
    frame.put(0, 4, sprites.blank(oled.WIDTH, 3))
    for place, size in enumerate(BETS):
        if size <= table.bank:
            frame.centre(4, faces.pile(size, size == bet), 12 + 26 * place)
    frame.send()


def clear_felt() -> None:
    global finished
    finished = False
    felt.mood = sprites.CALM
    felt.say([])
    felt.set_keys("")
    dealing.sweep([felt.theirs, felt.yours])
    felt.theirs.clear()
    felt.yours.clear()


def list_hands(table: "Table", hand: int) -> None:
    """After a split, the totals of all the hands run across the middle."""
    hands = range(1, table.hands + 1) if table.hands > 1 else range(0)
    felt.say(["%d:%d" % (other, table.total(other)) for other in hands], hand - 1)


def follow(table: "Table", hand: int, move: int) -> None:
    """After a move on `hand`, show each hand that has ended, and then the one to play."""
    felt.set_stake(table.staked)
    if finished:
        clear_felt()
    felt.mood = sprites.CALM
    felt.set_keys("")
    felt.say([])
    if move == SPLIT:
        dealing.sweep([felt.yours], 1)
    last = min(table.turn, table.hands)
    for shown in range(hand, last + 1):
        drew = len(felt.yours.cards) != table.length[shown]
        dealing.catch_up(table, shown)
        bust = table.total(shown) > 21
        if bust:
            sound.play(sound.BUST)
        if oled.address:
            leds.show(view.number(table, shown))
            list_hands(table, shown)
            if drew and (shown < last or table.phase == SHOWDOWN):
                felt.show()
                motion.pause(GLANCE_MS if table.hands == 1 else view.BEAT_MS)
    if not oled.address:
        view.follow(table, hand, move)


def dealer(table: "Table") -> None:
    """Show the dealer's latest card."""
    felt.mood = sprites.WATCHFUL
    if oled.address and table.length[DEALER] > 2:
        felt.show()
        motion.pause(SUSPENSE_MS)
    dealing.catch_up(table, table.hands)
    if oled.address:
        leds.show(view.number(table, DEALER))
    else:
        view.dealer(table)


def result(table: "Table") -> None:
    global finished
    finished = True
    net = table.net
    natural = table.score(1) == BLACKJACK and net > 0
    tune = sound.WIN if net > 0 else sound.LOSE if net else sound.PUSH
    felt.mood = sprites.GLUM if net > 0 else sprites.SMUG if net else sprites.CALM
    if net > 0 and (natural or table.total(DEALER) > 21):
        felt.mood = sprites.SHOCKED
    if natural:
        celebrate(sound.BLACKJACK, felt.yours.pictures, "BLACKJACK!")
    else:
        sound.play(tune)
    if oled.address:
        pay(table)
    else:
        view.result(table)
    if table.hands > 1:
        list_results(table)
    else:
        felt.say([words.result(table)])


def pay(table: "Table") -> None:
    """Announce the result, and count the chips."""
    shown = running_time()
    felt.say([reason(table)], -1)
    if table.hands > 1:
        list_results(table)
    felt.set_banner(words.result(table), table.net > 0)
    leds.show(view.face(table.net))
    view.news = words.result(table)  # it keeps the face on the LEDs for a moment longer
    for step in motion.frames(COUNT_FRAMES):
        felt.set_bank(table.bank - table.net * (COUNT_FRAMES - step) // COUNT_FRAMES)
        felt.paint()
    felt.show()
    buttons.pause(shown + view.GUARD_MS - running_time())
    # At this table the next card sweeps the round away, so leave time to read it.
    motion.pause(2 * view.BEAT_MS if table.rules[BET_ON_FIRST] else GLANCE_MS)


def reason(table: "Table") -> str:
    if table.halves[1] == 1:
        return "SURRENDERED"
    if table.score(DEALER) == BLACKJACK:
        return "INSURANCE PAYS" if table.insurance else "DEALER BLACKJACK"
    if table.score(1) == BLACKJACK:
        return "BLACKJACK"
    if table.total(1) > 21:
        return "YOU BUST"
    if table.total(DEALER) > 21:
        return "DEALER BUSTS"
    return "%d AGAINST %d" % (table.total(1), table.total(DEALER))


def list_results(table: "Table") -> None:
    """Each split hand's total with a tick or a cross, and then the sum."""
    marks = []
    for hand in range(1, table.hands + 1):
        gain = table.gain(hand)
        marks.append("%d%s" % (table.total(hand), "/" if gain > 0 else "*" if gain else "="))
    felt.say(marks + ["%+d" % table.net], table.hands)


def celebrate(tune: str, emblems: list["Picture"], heading: str) -> None:
    sound.play(tune)
    leds.show(leds.STAR)
    if oled.address:
        marquee.play(CELEBRATION_FRAMES, marquee.side_by_side(emblems), sprites.bold(heading))
    else:
        for step in range(4):
            leds.show(leds.STAR, 0.3 if step % 2 else 1)
            motion.pause(150)


def tell(table: "Table", message: str) -> None:
    """Something that the player must not miss."""
    felt.say([message])
    felt.set_bank(table.bank)
    felt.set_keys("")
    felt.show()
    view.tell(table, message)
