"""The full edition on the shim, with ways to find one's way round its menu."""

from bitjack.log.events import parse_line
from host_sim.board import Hardware
from support.game import Game
from support.oled_text import OledText

LONGEST_LIST = 12


def scroll_to(driver, name):
    """Press A until a list offers this item or move."""
    for _ in range(LONGEST_LIST):
        offer = parse_line(next(line for line in reversed(driver.lines) if line[:5] == "offer"))
        if name in (offer.values.get("item"), offer.values.get("move")):
            return
        driver.answer("A")
    raise AssertionError(f"{name} is not on offer")


def pick(driver, *names):
    """Choose from one list after another."""
    for name in names:
        scroll_to(driver, name)
        driver.answer("B")


class FullGame(Game):
    scroll_to = scroll_to
    pick = pick

    def __init__(self, *args, oled=True, full=True, **options):
        super().__init__(*args, full=full, hardware=Hardware.create(oled, seed=1), **options)

    @property
    def screen(self):
        return OledText(self.hardware)

    def menu(self, *names):
        self.answer("AB")
        self.pick(*names)

    def statistics(self):
        """From the bet, read every figure and come back."""
        self.menu("stats")
        figures = {}
        while (offer := self.last("offer"))["item"] != "back":
            if "value" in offer:
                figures[offer["item"]] = offer["value"]
            self.answer("A")
        self.answer("AB AB")
        return figures

    def frames_after(self, key):
        """Press, and return each new picture with its time, up to the next question."""
        self.press(key, rest_ms=0)
        began, frames = self.board.now_ms, []
        shown = self.hardware.oled.picture()
        while not self.poll("ask"):
            self.run(8)
            if (picture := self.hardware.oled.picture()) != shown:
                shown = picture
                frames.append((self.board.now_ms - began, self.screen))
        return frames

    def notes(self, keys):
        """How many notes the speaker plays for these presses."""
        before = self.hardware.speaker.notes_started
        self.answer(keys)
        self.run(1500)
        return self.hardware.speaker.notes_started - before
