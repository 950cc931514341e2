"""The deck, the drawing, the OLED, the buttons and the save."""

import buttons
import cards
import draw
import kit
import oled
import store
from main import Deck

deck = Deck(packs=1, jokers=True)
print("kit", deck.size, deck.peek(), deck.draw(), deck.cursor, cards.name(card=cards.JOKER))
deck.discard()
deck.shuffle()
hand = [deck.draw(), deck.draw(), draw.FACE_DOWN]
print("kit", hand, deck.shuffles)

kit.connect()
draw.connect(tries=2)
draw.text(page=0, left="LEFT", right="RIGHT")
draw.cards(page=2, hand=hand)
oled.connect(tries=2)
oled.start_page(page=5)
draw.stamp(oled.FIRST_COLUMN, ord("A"), 0)
print("kit", oled.address, len(oled.message), sum(oled.message[oled.FIRST_COLUMN :]) > 0)
oled.send_page()
oled.write_columns(page=6, x=3, pixels=b"\xff\x81")
oled.switch_off()
oled.switch_on()

store.load()
print("kit", store.record[store.CHIPS], store.check_value([1, 2, 300]))
store.save(bank=730)
store.record[store.CHIPS] = store.record[store.SEQUENCE] = 0
store.load()
print("kit", store.record[store.CHIPS], buttons.held(), buttons.wait(ms=20))
print("kit", kit.ask(what="first"))
while True:
    print("ask what=next")
    print("kit", buttons.next_press())
