"""Whether a program is alive: when it last showed something, and which inputs it may watch."""

from host_sim.board import Hardware

STUCK_MS = 3000  # longer than any program takes to compile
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
        self._displays: object = None

    def watch(self, now_ms: float) -> None:
        printed = len(self._hardware.serial.output)
        if printed != self._printed:
            self._printed = printed
            self.printed_ms = self.changed_ms = now_ms
        displays = (self._hardware.oled.revision, bytes(self._hardware.leds.pixels))
        if displays != self._displays:
            self._displays, self.changed_ms = displays, now_ms


def describe_stuck(ms: float) -> str:
    cause = "stuck in a loop" if ms >= STUCK_MS else "still starting, or stuck in a loop"
    return f"the program has not slept for {ms / 1000:.1f} s: it may be {cause}"
