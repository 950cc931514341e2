"""The calls under "Cards", "Showing" and "Sound" in the kit's manual of 0.2.0."""

from microbit import display

import cards, draw, kit, leds
from main import Deck

deck = Deck(packs=1, jokers=True)
print("kit", deck.peek(), deck.draw(), deck.draw(), cards.name(52))
deck.discard()
deck.shuffle()
hand = [deck.draw(), deck.draw(), draw.FACE_DOWN]
print("kit", cards.name(hand[0]), hand[1] % 13, hand[1] // 13, deck.shuffles)
try:
    while True:
        deck.draw()
except IndexError:
    print("kit", "empty")

kit.connect()
kit.clear()
draw.text(page=0, left="Left", right=21)
draw.cards(page=2, hand=hand)
kit.say(page=5, words="Hi")
kit.show_card(card=hand[0], marked=True)
seen = set()
for picture in (leds.NUMBER + 1, leds.NUMBER + 21, leds.named("win")):
    leds.show(picture)
    seen.add(str([display.get_pixel(i % 5, i // 5) for i in range(25)]))
print("kit", len(seen), "pictures")
for tune in (kit.WIN, kit.LOSE, kit.BEEP, "c4:2 e g", ["c4:2", "e"]):
    kit.play(tune)
kit.ask("end")
