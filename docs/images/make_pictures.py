"""Play the game in the simulator, and make play.gif, screens.png and ride.png from it.

python docs/images/make_pictures.py [FOLDER]
"""

import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bitjack.build.gather import program
from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.colours import CIRCUIT_BOARD, DESK, WHITE, led_colour
from host_sim.driver import Driver, LockStep
from host_sim.pictures import draw_oled
from host_sim.recording import Recorder
from host_sim.shim import ShimBoard
from host_sim.snapshot import Snapshot

ACROSS = 4
SCALE = 2
LED_PITCH = 9
CELL = (128 * SCALE + 5 * LED_PITCH + 32, 64 * SCALE + 36)
MARGIN = 14
LONGEST_LIST = 12

TITLE_MS = 150
THINKING_MS = 800
FILMED_ROUNDS = [
    ("6D 5C 5H KS QH 4D", "A B AB B"),  # bet 20, and double down
    ("4H 6S 5C QD KH JS", "OLED B A B"),  # on the LEDs alone: hit, and the dealer busts
    ("AS 9D KH 7C", "B OLED"),  # a blackjack, and the OLED is plugged in again
    ("7S 9H AD 8S", "L B A B"),  # board the bus, take a perk, and play to the first stop
    ("9C TH 8S JD", "B"),
    ("JH 7D TC TS", "B"),  # the film ends on the choice of perks
]

PICTURED_RIDE = 1145  # standing on every hand wins it

Shot = tuple[str, Snapshot]


class Player(Driver):
    """Sits at a board that deals `cards` first: player, dealer, player, hole card, and so on."""

    def __init__(self, cards: str = "", bank: int = 500, ride: int = 0) -> None:
        self.hardware = Hardware.create(seed=1)
        source = program(Settings(stack=parse_cards(cards, 6), bank=bank, ride=ride))
        self.clock = LockStep([ShimBoard({}, self.hardware, rom=source.files())])
        super().__init__(self.clock.boards[0], self.clock.run)

    def start(self) -> "Player":
        self.wait_for("ask")
        return self

    def at(self, keys: str, item: str) -> "Player":
        """Press the keys, and then go down the list to an item."""
        self.answer(keys)
        for _ in range(LONGEST_LIST):
            if f"item={item}" in self.lines[-2].split():
                return self
            self.answer("A")
        raise SystemExit(f"no list offers {item} after {keys}")

    def after(self, keys: str) -> Snapshot:
        """The next question."""
        self.answer(keys)
        return self.look(0)

    def during(self, keys: str, event: str, ms: float) -> Snapshot:
        """What is on show `ms` after the last key has led to `event`."""
        *first, last = keys.split()
        self.answer(" ".join(first))
        self.press(last)
        self.wait_for(event)
        shot = self.look(ms)
        self.wait_for("ask")
        return shot

    def look(self, ms: float) -> Snapshot:
        self.run(ms)
        return Snapshot.of(self.hardware)


def rounds() -> Iterator[Shot]:
    player = Player("AH 6S 7C KD QS  JH AS QC 9D")
    yield "Title", player.look(900)
    yield "First bet", player.start().after("A A")
    yield "The deal", player.during("B", "card to=0", 320)
    yield "A soft total", player.look(0)
    yield "More", player.after("AB")
    yield "Hint", player.after("A A B")
    player.press("B")
    yield "The dealer draws", player.look(700)
    player.wait_for("result")
    yield "A win", player.look(600)
    player.wait_for("ask")
    yield "The next bet", player.look(0)
    yield "Insurance", player.after("B")
    yield "A push", player.during("B B", "result", 600)

    player = Player(
        "5D 9C 6H KS QH  TH TS 6C 9D  TD 7S 4C 9H KC  8H AD 9S JC  KH 9C 8D QS", 900
    ).start()
    yield "Double", player.during("B AB B", "result", 600)
    yield "Surrender", player.during("B AB A B", "result", 600)
    yield "Bust", player.during("B A", "result", 600)
    yield "Insurance pays", player.during("B A", "result", 600)
    yield "A loss", player.during("B B", "result", 600)

    player = Player("AS 9D KH 7C").start()
    yield "Blackjack", player.during("B", "result", 500)
    player = Player("TS 9D KH 9C " * 3).start()
    yield "A record", player.during("B B B B B B", "record", 900)

    player = Player("8H 6S 8C TD 8D 8S 3C 9H KD 9S TC 4D").start()
    yield "A pair", player.after("B AB")
    yield "Four split hands", player.after("B AB B AB B AB B B")
    yield "Their results", player.after("B B")
    player = Player("2H 9S 2C TD 2S 2D 2H 2C AH AC AS AD AH", 98760).start()
    yield "Eleven cards, and a fortune", player.after("A A A A B" + " A" * 9)
    player = Player("TH KS 7C QD", 10).start()
    yield "Out of chips", player.during("B B", "restake", 900)
    player = Player("TH KS 7C QD", 10).start()
    yield "A new stake", player.during("B B", "restake", 2800)


def menus() -> Iterator[Shot]:
    player = Player("TH 6S 9C KD 9S 2C AD").start()
    yield "Menu", player.after("AB A B")
    yield "A mistake", player.during("AB B A", "mistake", 300)
    yield "Statistics", player.at("AB", "stats").after("B")
    yield "Statistics, continued", player.at("", "best-bank").look(0)
    yield "Reset", player.at("", "reset").after("B")
    yield "Autoplay", player.at("AB AB", "autoplay").at("B", "bet").after("B")
    yield "Its graph", player.during("A B", "autodone", 100)
    yield "Tables", player.at("B AB", "table").at("B", "bus-stop").look(0)
    yield "The bus-stop table", player.after("B")
    yield "New player", player.at("AB", "new-player").after("B")


def ride() -> Iterator[Shot]:
    player = Player(ride=PICTURED_RIDE).start()
    yield "The offer", player.look(0)
    yield "The inspector", player.during("B", "ride ", 3500)
    yield "Two perks", player.look(0)
    yield "A hand", player.after("A")
    yield "A stop", player.during("B B B", "stop", 1900)
    player.answer("A")
    yield "Your perks", player.at("AB B", "7-pays").look(0)
    player.answer("AB")
    while not player.lines[-1].startswith("bonus"):
        player.press("B")
        player.wait_for(("ask", "bonus"))
    yield "A perk pays", player.look(500)
    while player.wait_for("ask") != "ask what=rideover":
        player.press("B")
    yield "The end", player.look(0)


def sheet(shots: list[Shot]) -> Image.Image:
    width, height = CELL
    size = (ACROSS * width + MARGIN, -(-len(shots) // ACROSS) * height + MARGIN)
    picture = Image.new("RGB", size, DESK)
    pen = ImageDraw.Draw(picture)
    for place, (label, shot) in enumerate(shots):
        x, y = MARGIN + place % ACROSS * width, MARGIN + place // ACROSS * height
        pen.text((x, y - 4), label, WHITE, ImageFont.load_default(14))
        glass = draw_oled(shot.oled or b"", SCALE)
        pen.rectangle((x, y + 15, x + width - 10, y + glass.height + 20), CIRCUIT_BOARD)
        picture.paste(glass, (x + 3, y + 18))
        for led, brightness in enumerate(shot.leds):
            left = x + glass.width + 14 + led % 5 * LED_PITCH
            top = y + 60 + led // 5 * LED_PITCH
            pen.rectangle((left, top, left + 5, top + 6), led_colour(brightness))
    return picture


def film() -> bytes:
    player = Player(" ".join(cards for cards, _ in FILMED_ROUNDS))
    player.run(TITLE_MS)  # the first frame is all that some viewers show
    recorder = Recorder(player.hardware)
    written, plugged = 0, cycle((False, True))

    def watch_between_frames() -> None:
        """A GIF would hold a half-sent picture for far longer than the display does."""
        nonlocal written
        if written == player.hardware.i2c.bytes_written:
            recorder.watch(player.clock.now_ms - TITLE_MS)
        written = player.hardware.i2c.bytes_written

    player.clock.watchers.append(watch_between_frames)
    player.start()
    for _, keys in FILMED_ROUNDS:
        for key in keys.split():
            player.run(THINKING_MS)
            if key == "OLED":
                player.hardware.plug_oled(next(plugged))
                player.run(THINKING_MS)
            else:
                player.answer(key)
    return recorder.gif()


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    sheet([*rounds(), *menus()]).save(folder / "screens.png", optimize=True)
    sheet(list(ride())).save(folder / "ride.png", optimize=True)
    (folder / "play.gif").write_bytes(film())
