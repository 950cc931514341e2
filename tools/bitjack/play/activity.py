"""Whether a program is alive: what it has lately shown, and which inputs it may be watching."""

from collections import deque

from bitjack.errors import printable
from host_sim.board import Hardware

STUCK_MS = 3000  # longer than any program takes to compile
UNREAD_SOUNDS = 1000
# A real runtime reads these inputs all the time, so the emulator cannot see whether the program
# wants them. We look for their names in its source instead.
PARTS_BY_WORD = {"is_pressed": "buttons", "pin_logo": "logo", "input": "serial", "uart": "serial"}
PARTS_BY_WORD |= {"accelerometer": "tilt"} | dict.fromkeys(
    ("current_gesture", "get_gestures", "is_gesture", "was_gesture"), "gestures"
)
POLLING_WORDS = """is_pressed was_pressed get_presses is_touched read_digital read_analog uart
    read_light_level temperature accelerometer compass microphone receive receive_bytes
    running_time ticks_ms ticks_us"""


class Activity:
    """Call `watch` after each step of the board."""

    def __init__(self, hardware: Hardware) -> None:
        self.changed_ms = 0.0  # when the serial output, the OLED or the LEDs last changed
        self.printed_ms = 0.0
        self._hardware = hardware
        self._printed = 0
        self._outputs: object = None
        self._sounding = ""
        self._sounds: deque[str] = deque(maxlen=UNREAD_SOUNDS)

    def watch(self, now_ms: float) -> None:
        hardware = self._hardware
        outputs = (len(hardware.serial.output), hardware.oled.revision, bytes(hardware.leds.pixels))
        if outputs != self._outputs:
            self._outputs, self.changed_ms = outputs, now_ms
        if outputs[0] != self._printed:
            self._printed, self.printed_ms = outputs[0], now_ms
        if hardware.speaker.caption != self._sounding:
            self._sounding = hardware.speaker.caption
            self._sounds += filter(None, [self._sounding])

    def take_sounds(self) -> list[str]:
        sounds = [printable(sound) for sound in self._sounds]
        self._sounds.clear()
        return sounds


def describe_stuck(ms: float) -> str:
    cause = "stuck in a loop" if ms >= STUCK_MS else "still starting, or stuck in a loop"
    return f"the program has not slept for {ms / 1000:.1f} s: it may be {cause}"
