"""What `doctor` looks at, in order, and the cure for each thing that can be wrong."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from bitjack.board.computer import Computer
from bitjack.board.doctor.probe import Probe, RuntimeReport
from bitjack.board.drives import Drive, check_same_board, is_another_boards, port_of, read_note
from bitjack.board.flash import failures
from bitjack.board.monitor.connection import choose_port
from bitjack.board.ports import MODELS, open_port
from bitjack.board.repl import NoReply, RawRepl
from bitjack.console import note
from bitjack.errors import UserError

RUNTIMES = {"v1": "1.1.1", "v2": "2.1.2"}  # the ones in our hex
LEAST_HEAP = {"v1": 8_500, "v2": 60_000}  # a little under what they have at this point
EMULATED_FRAME_MS = {"v1": 36, "v2": 26}  # a test holds these to the emulator
SLOW_FRAME = 1.5  # times the emulator's
OLDEST_GOOD_DAPLINK = "0249"
OLED_ADDRESSES = (0x3C, 0x3D)
V1_SENSORS = (0x0E, 0x19, 0x1D, 0x1E, 0x1F)
# By the low four bits of the status byte, as Larry Bank's ss_oled library reads them.
PANELS = {6: "SSD1306", 8: "SH1106", 3: "SSD1306 of under 64 rows", 7: "SH1107", 15: "SH1107"}
WIRING = (
    "The OLED is optional. If you have one, wire GND to GND, VCC to 3V, SCL to pin 19 and SDA to "
    "pin 20, going by its labels. It must be an I2C module, not an SPI one."
)
BETTER_WIRES = "Use shorter, firmer wires to the OLED, and check its VCC."


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    found: str
    cure: str = ""


class Doctor:
    """`wait_s` is how long the user has for each button."""

    def __init__(self, computer: Computer, wait_s: float) -> None:
        self._computer = computer
        self._wait_s = wait_s

    def examine(self, path: Path | None, device: str | None) -> Iterator[Finding]:
        drives = [Drive.at(path)] if path else self._computer.find_drives()
        drive = self._choose(drives, device)
        system = f"{platform.system()} {platform.release()}, Python {platform.python_version()}"
        yield Finding("ok", "computer", f"bitjack {version('bitjack')} on {system}")
        yield from self._drive(drive)
        try:
            ports = self._computer.find_ports()
            device = (
                device or (port_of(drive, drives, ports) if drive else choose_port(ports)).device
            )
            link = open_port(device)
        except UserError as error:
            yield Finding("FAIL", "port", str(error), "See Serial ports in docs/boards.md.")
            return
        yield Finding("ok", "port", device)
        try:
            with link, RawRepl(link, self._computer.answer_s).session() as repl:
                yield from self._board(Probe(repl))
        except NoReply:
            cure = "Run bitjack flash to put MicroPython and the game on it, and then try again."
            yield Finding("FAIL", "runtime", "MicroPython does not answer", cure)
        except UserError as error:
            yield Finding("FAIL", "board", str(error), "Press reset, and try again.")

    def _choose(self, drives: list[Drive], device: str | None) -> Drive | None:
        if device and drives:
            ports = self._computer.find_ports()
            if len(drives) == 1:
                check_same_board(device, drives[0], ports)
            drives = [drive for drive in drives if not is_another_boards(device, drive, ports)]
        if len(drives) > 1:
            raise UserError(f"{len(drives)} micro:bits are plugged in: choose one with --drive")
        return drives[0] if drives and drives[0].is_board else None

    def _drive(self, drive: Drive | None) -> Iterator[Finding]:
        if drive is None:
            cure = "Many cables carry only power: try another. If the drive shows, give --drive."
            yield Finding("FAIL", "drive", "no micro:bit's drive was found", cure)
            return
        if drive.maintenance:
            yield Finding("FAIL", "drive", "in MAINTENANCE mode", _sentence(failures.REPLUG))
        else:
            yield Finding("ok", "drive", str(drive.path))
        model = MODELS.get(drive.board_id[:4], "of a kind that its drive does not name")
        yield Finding("ok", "board", f"micro:bit {model}")
        details = read_note(drive.path / "DETAILS.TXT") or {}
        daplink = details.get("interface version") or details.get("version", "")
        if daplink >= OLDEST_GOOD_DAPLINK:
            yield Finding("ok", "DAPLink", daplink)
        else:
            cure = f"If flashing fails, or a browser cannot connect, {failures.OLD_FIRMWARE}."
            yield Finding("note", "DAPLink", f"{daplink or 'no version'}, which is old", cure)
        if (failure := read_note(drive.path / "FAIL.TXT")) is not None:
            yield Finding("FAIL", "last hex", "refused", _sentence(failures.explain(failure)))

    def _board(self, probe: Probe) -> Iterator[Finding]:
        runtime = probe.runtime()
        yield from _runtime(runtime)
        addresses = probe.i2c_addresses()
        yield Finding("ok", "I2C", ", ".join(map(_device, addresses)) or "nothing answers")
        if oled := [address for address in addresses if address in OLED_ADDRESSES]:
            yield from self._oled(probe, oled[0], runtime.kind)
        else:
            yield Finding("note", "OLED", "none answers at 0x3C or 0x3D", WIRING)
        for button in "ab":
            yield self._button(probe, button)

    def _oled(self, probe: Probe, address: int, kind: str) -> Iterator[Finding]:
        status = probe.oled_status(address)
        yield _panel(None if status is None else PANELS.get(status % 16))
        try:
            ms = probe.frame_ms(address)
            probe.draw_test_card()
        except UserError as error:
            yield Finding("FAIL", "frame", str(error), BETTER_WIRES)
            return
        timing = f"{ms:.0f} ms, beside {EMULATED_FRAME_MS[kind]} ms on the emulator"
        if ms > SLOW_FRAME * EMULATED_FRAME_MS[kind]:
            yield Finding("FAIL", "frame", timing, BETTER_WIRES)
        else:
            yield Finding("ok", "frame", timing)
        yield Finding(
            "note",
            "test card",
            "the OLED now shows its own chip's name, between two bands of four lines",
            "Believe the card. For SH1106, flash with --panel sh1106. If it is dark, check VCC. "
            "If the bands are solid or missing, the panel is not 128x64.",
        )

    def _button(self, probe: Probe, button: str) -> Finding:
        name = f"button {button.upper()}"
        if probe.is_held(button):
            pin = 5 if button == "a" else 11
            cure = f"Let go of it, and take anything off pin {pin}, which it shares."
            return Finding("FAIL", name, "down before it was asked for", cure)
        if not self._wait_s:
            return Finding("note", name, "not tried")
        note(f"Press {name}, where the arrow points.")
        if probe.is_pressed_within(button, self._wait_s):
            return Finding("ok", name, "works")
        cure = "Try again, and hold it for a second. If that fails, the switch is broken."
        return Finding("FAIL", name, f"no press in {self._wait_s:g} s", cure)


def _runtime(runtime: RuntimeReport) -> Iterator[Finding]:
    release, kind, heap = runtime
    found = f"MicroPython {release} for {kind.upper()}"
    if release == RUNTIMES[kind]:
        yield Finding("ok", "runtime", found)
    else:
        yield Finding("note", "runtime", found, f"bitjack flash brings {RUNTIMES[kind]} with it.")
    if heap >= LEAST_HEAP[kind]:
        yield Finding("ok", "heap", f"{heap:,} bytes free")
    else:
        cure = "That is too little for the game. Run bitjack flash, which replaces the runtime."
        yield Finding("FAIL", "heap", f"{heap:,} bytes free", cure)


def _device(address: int) -> str:
    what = "OLED" if address in OLED_ADDRESSES else "sensor" if address in V1_SENSORS else "unknown"
    return f"0x{address:02X} ({what})"


def _panel(chip: str | None) -> Finding:
    if chip is None:
        return Finding("note", "OLED", "answers, but does not say which chip it has")
    found = f"seems to be an {chip}"
    if chip == "SSD1306":
        return Finding("ok", "OLED", found)
    if chip == "SH1106":
        return Finding("note", "OLED", found, "Flash with --panel sh1106, or the picture shifts.")
    return Finding("note", "OLED", found, "The game needs a 128x64 SSD1306 or SH1106.")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "."
