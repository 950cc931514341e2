"""An emulated micro:bit, plugged into a browser tab. daplink.js is its USB side."""

import time
from pathlib import Path

from host_sim.emulator import EmulatedBoard

BOARD_IDS = {"v1": "9900", "v2": "9906"}
STEP_MS = 20
START_MS = 4000


class PluggedIn:
    """With no `board`, it stays silent, as one without MicroPython does."""

    def __init__(self, tab, model, board=None):
        self.model, self.board, self.erasures = model, board, 0
        self._page = tab.page
        tab.page.expose_function("microbit", lambda name, *given: getattr(self, name)(*given))
        tab.page.add_init_script(f"window.uniqueId = '{BOARD_IDS[model]:0<48}'")
        tab.page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def set_fault(self, fault):
        self._page.evaluate("fault => daplink.fault = fault", fault)

    @property
    def is_held(self):
        return self._page.evaluate("daplink.opened")

    # What daplink.js calls

    def read(self):
        if self.board:
            self.board.run(STEP_MS)
            if said := self.board.hardware.serial.take():
                return list(said)
        time.sleep(STEP_MS / 1000)  # leave the processor to the page
        return []

    def write(self, data):
        if self.board:
            self.board.hardware.serial.send(bytes(data))

    def reset(self):
        if self.board:
            self.board.reset()

    def erase(self):
        self.board = None
        self.erasures += 1

    def flash(self, hex_text):
        self.board = EmulatedBoard(hex_text, self.model)
        self.board.run(START_MS)  # the page waits by the clock, and emulation can be slow
