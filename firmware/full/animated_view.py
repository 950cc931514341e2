"""How the full edition shows a round: view.pyi's calls, with animation and sound.

With no OLED, led_view.py shows most of the round on the LEDs.
"""

import buttons
import card_animation
import card_art
import frame
import led_view
import leds
import long_texts
import oled
import sound
import sprites
import table_scene
import texts
from main import Table
from moves import (
    BACK,
    BETTING,
    BUSTED,
    DEALER,
    HINT,
    INSURE,
    MORE,
    SHOWDOWN,
    SPLIT,
)

GLANCE_MS = 250  # to take in a total
SUSPENSE_MS = 350  # while the dealer's new card lies face down
NOTICE_MS = 1500  # to read a message
TENSE_TOTAL = 12  # the dealer's hard total, with the new card

finished = False  # the cards on the screen are the last round's
advice = ""  # shown with the next question
motto = ""  # under the rules, on an empty table
extra_offers = [BACK]  # what follows the moves in the `more` list


def offer_hints(wanted: bool) -> None:
    global extra_offers
    extra_offers = [HINT, BACK] if wanted else [BACK]


def more_offers(table: Table) -> list[int]:
    """The list that A+B opens during a hand."""
    return [move for move in MORE if table.allows(move)] + extra_offers


def advise(text: str) -> None:
    global advice
    advice = text


def set_motto(text: str) -> None:
    global motto
    motto = text


def show_question(table: Table, offer: int) -> int:
    global advice
    if not oled.address:
        frame.connect(2)  # it may still be there, and only have missed a write
    if table.phase == BETTING:
        set_up_bet(table, offer)
    else:
        set_up_move(table, offer)
    advice = ""
    table_scene.set_keys(texts.keys(table, offer))
    if table.phase == BETTING and not table.length[DEALER]:
        show_rules(table)
    else:
        table_scene.show()
    return led_view.show_question(table, offer)


def answer(table: Table, offer: int, picture: int) -> int:
    press = led_view.answer(table, offer, picture)
    if press == buttons.A and table.phase == BETTING:
        sound.play(sound.CHIP)
    return press


def set_up_bet(table: Table, bet: int) -> None:
    if finished and not table.length[DEALER]:
        clear_table()
    if table.noted:
        table_scene.set_stake(bet)
    else:
        table_scene.offer_bets(table.bank, bet)
    table_scene.set_bank(table.bank)
    if not table.length[DEALER]:
        if table.noted:
            card_animation.catch_up(table, 1)
        table_scene.say([advice or "PLACE YOUR BET"])
    elif advice:
        sum_up(table, [advice])


def set_up_move(table: Table, offer: int) -> None:
    table_scene.set_mood(sprites.WATCHFUL if advice or offer == INSURE else sprites.CALM)
    if offer == INSURE:
        table_scene.say(["INSURE FOR %d?" % (table.bet // 2)])
    elif offer:
        offers = more_offers(table)
        table_scene.say([texts.name(move).upper() for move in offers], offers.index(offer))
    elif advice:
        table_scene.say([advice])
    else:
        table_scene.say(long_texts.totals(table, table.turn), table.turn - 1)


def show_rules(table: Table) -> None:
    """An empty table has room for its rules."""
    table_scene.paint()
    for page, line in enumerate(long_texts.house_rules(table) + [motto]):
        frame.centre(page, sprites.small(line), 75)
    frame.send()


def clear_table() -> None:
    global finished
    finished = False
    clear_words()
    card_animation.sweep([table_scene.theirs, table_scene.yours])


def clear_words() -> None:
    table_scene.set_mood(sprites.CALM)
    table_scene.set_keys("")
    table_scene.say([])


def show_move(table: Table, hand: int, move: int) -> None:
    if not oled.address:
        led_view.show_move(table, hand, move)
    table_scene.set_stake(table.staked)
    if finished:
        clear_table()
    clear_words()
    if move == SPLIT:
        card_animation.sweep([table_scene.yours], 1)
    last = min(table.turn, table.hands)
    for shown in range(hand, last + 1):
        drew = shown != hand or len(table_scene.yours.cards) != table.length[shown]
        card_animation.catch_up(table, shown, True)
        table_scene.say(long_texts.totals(table, shown), shown - 1)
        if oled.address:
            leds.show(led_view.total(table, shown))
        if table.outcome(shown) == BUSTED:
            card_animation.shake(table_scene.yours)
        if drew and (shown < last or table.phase >= SHOWDOWN):
            table_scene.hold(GLANCE_MS if table.hands == 1 else led_view.MOMENT_MS)


def show_dealer(table: Table) -> None:
    """Once the dealer is close to standing, each card comes face down at first."""
    table_scene.set_mood(sprites.WATCHFUL)
    if 2 < table.length[DEALER] <= table_scene.SIDE_BY_SIDE and table.hard[DEALER] >= TENSE_TOTAL:
        card_animation.slide(table_scene.theirs, card_art.FACE_DOWN)
        table_scene.hold(SUSPENSE_MS)
    card_animation.catch_up(table, table.hands)
    if oled.address:
        leds.show(led_view.total(table, DEALER), led_view.DIM)
        table_scene.hold(GLANCE_MS)
    else:
        led_view.show_dealer(table)


def show_result(table: Table, chips: bool = True) -> None:
    import result_view  # imported here, so that a board loads it only when it is needed

    result_view.show(table, chips)
    sum_up(table, [])


def sum_up(table: Table, remarks: list[str]) -> None:
    """The line that stays on show until the next deal."""
    global finished
    finished = True
    if table.hands > 1 and not remarks:
        table_scene.say(long_texts.marks(table) + ["%+d" % table.net], table.hands)
    else:
        table_scene.say([texts.result(table)] + remarks)


def show_restake(table: Table) -> None:
    import broke

    broke.show(table)


def show_restake_briefly(table: Table) -> None:
    """For the radio game, whose dealing board has no heap to spare for broke.py."""
    if oled.address:
        show_message(table, texts.NO_CHIPS)
    else:
        led_view.show_restake(table)


def show_message(table: Table, message: str) -> None:
    """Show something that the player must not miss."""
    table_scene.say([message])
    table_scene.set_bank(table.bank)
    table_scene.set_stake(0)
    table_scene.set_keys("")
    table_scene.show()
    buttons.take_press()
    led_view.scroll(message)
    if oled.address:
        buttons.wait(NOTICE_MS)
    buttons.pause(led_view.GUARD_MS)
