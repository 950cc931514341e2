"""Twenty-one: get nearer to 21 than the dealer, without going over. A hits, and B stands."""

from microbit import Image, display, sleep

import draw
import kit
import leds
from buttons import A, B
from main import Deck

DEALER_STANDS_ON = 17


def total(hand: list[int]) -> int:
    """Jacks, queens and kings are worth 10. An ace is worth 11 if that fits, or else 1."""
    points = 0
    has_ace = False
    for card in hand:
        rank = card % 13 + 1  # 1 for an ace, up to 13 for a king
        points += min(rank, 10)
        if rank == 1:
            has_ace = True
    if has_ace and points + 10 <= 21:
        points += 10
    return points


def deal_to(hand: list[int]) -> None:
    """Add a card to a hand, and show it on the OLED and on the LEDs."""
    card = deck.draw()
    hand.append(card)
    draw.text(0, "Dealer %d" % total(dealer))
    draw.cards(1, dealer)
    draw.text(3, "You %d" % total(player), "Wins %d" % wins)
    draw.cards(4, player)
    kit.show_card(card)
    kit.play(kit.BEEP)
    sleep(1000)


def players_turn() -> None:
    draw.text(7, "A:Hit", "B:Stand")
    while total(player) < 21:
        leds.show(leds.NUMBER + total(player))
        press = kit.ask("move")
        if press == A:
            deal_to(player)
        elif press == B:
            break
    draw.text(7, "")


def dealers_turn() -> None:
    while total(dealer) < DEALER_STANDS_ON:
        deal_to(dealer)
    kit.say(0, "Dealer %d" % total(dealer))


def finish(message: str, face: Image, tune: str) -> None:
    print("result you=%d dealer=%d wins=%d" % (total(player), total(dealer), wins))
    draw.text(3, "You %d" % total(player), "Wins %d" % wins)
    kit.play(tune)
    kit.say(7, message)
    draw.text(7, message, "B:Again")
    display.show(face)
    kit.ask("again")


deck = Deck()
wins = 0

while True:
    kit.connect()
    kit.clear()
    deck.shuffle()
    dealer: list[int] = []
    player: list[int] = []

    deal_to(dealer)
    kit.say(0, "Dealer %d" % total(dealer))  # with no OLED, this scrolls on the LEDs
    deal_to(player)
    deal_to(player)
    players_turn()

    if total(player) > 21:
        finish("Bust!", Image.SAD, kit.LOSE)
        continue
    dealers_turn()
    if total(dealer) > 21 or total(player) > total(dealer):
        wins += 1
        finish("You win!", Image.HAPPY, kit.WIN)
    elif total(player) == total(dealer):
        finish("A tie", Image.ASLEEP, kit.BEEP)
    else:
        finish("You lose", Image.SAD, kit.LOSE)
