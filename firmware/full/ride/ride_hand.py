"""The hands of a ride: ask, act, save, log, show. The save comes before the player sees a card."""

import animated_view
import card_art
import cards
import conductor
import frame
import idle
import led_help
import led_view
import leds
import result_view
import ride_log
import ride_rules
import ride_save
import ride_status
import serial_log
import sprites
import table_scene
from buttons import BOTH, A, B
from main import Deck, Table
from moves import BACK, DEALER, DOUBLE, HIT, NAMES, PLAYING, SHOWDOWN, SPLIT, STAND
from ride_rules import HANDS, PACKS, SEES_HOLE, SEES_NEXT, Ride
from rules import BET_ON_FIRST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from led_view import Sign

ROAD = leds.named("road1")  # road2 and road3 are drawn next
LAST_LOOK_MS = 700  # at a result, before the road takes its place

bet = 0  # on offer
logged = 0  # how many of this hand's cards are in the log
looks: "list[tuple[str, int, int]] | None" = None  # what the perks show just now: name, card and x
more_moves = True  # whether A+B does anything just now


def play_to_stop(ride: Ride, home: Table) -> bool:
    """Play until the next stop, or the chips run out. Returns False if A+B interrupts."""
    table = Table(Deck(PACKS))
    set_table(False)
    table_scene.set_overlay(paint_over_table)
    playing = True
    while playing and ride.hand < HANDS and ride.bets():
        playing = choose_bet(ride, table)
        if playing:
            play_hand(ride, table)
    table_scene.set_overlay(None)
    set_table(True)
    return playing


def set_table(hints: bool) -> None:
    """Change between the bankroll's table and the ride's. The coach has no chart for a ride."""
    animated_view.offer_hints(hints)
    animated_view.limit_bets(0)
    led_view.scroll_later("")
    table_scene.yours.cards.clear()  # so that no cards are seen sweeping away
    animated_view.clear_table()


def paint_over_table() -> None:
    """The dealer is the conductor, and the looks lie on either side of the dealer's cards."""
    frame.put(0, 0, sprites.get(conductor.CAP))
    for name, card, x in looks or ():
        frame.centre(0, sprites.label(name.upper()), x)
        frame.centre(1, sprites.bold(card_art.RANKS[card % 13]), x)
    if not more_moves:
        frame.put(40, 7, [bytes(48)])


def ask(table: Table, what: str, offer: int, signs: "list[Sign]") -> int:
    """`signs` take the place of the usual pictures on the LEDs."""
    return idle.ask(
        what,
        lambda: animated_view.show_question(table, offer),
        lambda shown: (
            led_view.take_turns(signs) if signs else animated_view.answer(table, offer, shown)
        ),
    )


def log_cards(table: Table) -> None:
    global logged
    while logged < table.noted:
        print("ride" + serial_log.card_line(table, logged))
        logged += 1


def choose_bet(ride: Ride, table: Table) -> bool:
    global bet, logged
    ride_rules.prepare(ride, table)
    print("ride" + serial_log.SHUFFLE % table.deck.shuffles)
    logged = 0
    if table.rules[BET_ON_FIRST]:
        ride_save.keep(ride)
        log_cards(table)
    bets = ride.bets()
    if bet not in bets:
        bet = bets[-1 if bet else 0]
    due = "FARE %d IN %d" % (ride.fare(), HANDS - ride.hand) + " HANDS" * (not ride.hand)
    animated_view.limit_bets(bets[-1])
    animated_view.set_motto("TOP BET %d" % bets[-1])
    led_view.scroll_later(due)
    while True:
        print(ride_log.OFFER_BET % (bet, ride.chips))
        animated_view.advise(due)
        press = ask(table, "bet", bet, [])
        if press != A:
            return press == B
        bet = bets[(bets.index(bet) + 1) % len(bets)]


def play_hand(ride: Ride, table: Table) -> None:
    ride_rules.deal(ride, table, bet)
    ride_save.keep(ride, ride_status.IN_A_HAND)
    number = ride.stop * HANDS + ride.hand
    print("ride" + serial_log.BET % (number, bet))
    hand = 1
    move = HIT
    while True:
        log_cards(table)
        animated_view.show_move(table, hand, move)
        if table.phase == SHOWDOWN:
            break
        hand = table.turn
        move = choose_move(ride, table)
        table.act(move)
        if move in (DOUBLE, SPLIT):
            ride_rules.count(ride, table)
            ride_save.keep(ride, ride_status.IN_A_HAND)
        print("ride" + serial_log.ACT % (hand, NAMES[move]))
    while table.dealer_step():
        log_cards(table)
        animated_view.show_dealer(table)
    table.settle()
    ride_rules.count(ride, table)
    ride_save.keep(ride)
    print(ride_log.RESULT % (number, table.net, ride.chips))
    result_view.show(table)
    if ride.hand == HANDS:
        led_view.hold(led_view.face(table.net), LAST_LOOK_MS)
    if ride.hand < HANDS:
        leds.show(ROAD + ride.hand * 3 // HANDS)


def choose_move(ride: Ride, table: Table) -> int:
    """A hits and B stands. A+B goes round the moves that perks have brought, if any is legal."""
    global looks, more_moves
    offers = animated_view.more_offers(table)
    more_moves = len(offers) > 1
    signs = look(ride, table)
    move = BACK
    while move == BACK:
        press = ask(table, "move", HIT, signs)
        if press != BOTH or more_moves:
            led_help.learn(PLAYING, press)
            move = HIT if press == A else STAND if press == B else choose_more(table, offers)
    looks = None
    more_moves = True
    return move


def choose_more(table: Table, offers: list[int]) -> int:
    while True:
        for move in offers:
            print(serial_log.OFFER_MOVE % NAMES[move])
            press = ask(table, "more", move, [])
            if press != A:
                return move if press == B else BACK


def look(ride: Ride, table: Table) -> "list[Sign]":
    """Put the looks on show. Returns the signs for the LEDs, none long away from the hand."""
    global looks
    looks = []
    own = led_view.total(table, table.turn)
    dealer = leds.image(led_view.total(table, DEALER)) * led_view.DIM
    signs: list[Sign] = [own]
    if table.allows(SPLIT) or table.soft(table.turn):
        signs += [leds.POINT + BOTH if table.allows(SPLIT) else leds.LETTER, own]
    if ride.perks & SEES_HOLE:
        looks.append(("hole", table.hole, 98))
        other = Table(table.deck)  # to add up the dealer's two cards
        other.give(DEALER, table.journal[1])
        other.give(DEALER, table.hole)
        signs += [leds.named("hole"), leds.image(led_view.total(other, DEALER)) * led_view.DIM]
    else:
        signs.append(dealer)
    if ride.perks & SEES_NEXT:
        card = table.deck.peek()
        looks.append(("next", card, 35))
        signs += [own, leds.named("next"), leds.NUMBER + min(card % 13 + 1, 10)]
    for lesson in led_help.lessons(PLAYING, "A:HIT B:STAND" + " AB:MORE" * more_moves):
        signs += [own, lesson]
    if looks:
        line = "look"
        for name, card, _ in looks:
            line += " %s=" % name + cards.name(card)
        print(line)
    return signs
