"""Play a round on three simulated boards, and make radio.png from what the first one shows.

python docs/images/make_radio_picture.py
"""

from pathlib import Path

from PIL import Image

from bitjack.build.gather import program
from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.colours import DESK
from host_sim.devices import Air
from host_sim.driver import Driver, LockStep
from host_sim.pictures import draw_oled
from host_sim.shim import ShimBoard

CARDS = "KH 9C AD 7S 5H 7D KC TS 5C"
MARGIN = 12
WALKED_OUT_TWICE = b"20604 1 1 500 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2"

source = program(Settings(game="radio", stack=parse_cards(CARDS, 6)))
air, clock = Air(), LockStep([])


def switch_on(seed: int) -> Driver:
    files = {"save1": WALKED_OUT_TWICE} if seed == 1 else {}
    board = ShimBoard(files, Hardware.create(seed=seed), rom=source.files(), entry="radio_main.py")
    air.join(board.hardware.radio)
    clock.boards.append(board)
    driver = clock.driver(board)
    driver.wait_for("ask")
    return driver


def look(driver: Driver, after_ms: int) -> Image.Image:
    clock.run(after_ms)
    return draw_oled(driver.board.hardware.oled.picture(), scale=2)


one, two, three = map(switch_on, range(3))
one.answer("A")
one.press("B")
two.press("B")
screens = [look(one, 500)]
three.press("B")
screens.append(look(one, 2500))
one.answer("A")
one.press("B")
two.press("B")
one.wait_for("ask")
screens.append(look(one, 2000))

width, height = screens[0].size
sheet = Image.new("RGB", (len(screens) * (width + MARGIN) + MARGIN, height + 2 * MARGIN), DESK)
for place, screen in enumerate(screens):
    sheet.paste(screen, (MARGIN + place * (width + MARGIN), MARGIN))
sheet.save(Path(__file__).with_name("radio.png"), optimize=True)
