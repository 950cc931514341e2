"""Holds the shim to the real runtimes: each program in programs/ must print the same on all three.

A program prints `label: outcome` lines. Times may differ by one timer tick. A line that starts
with `>` asks the host to act: hold buttons, set a control, type, or send a packet.
One whose name starts with v2_ uses what a V1 lacks.
"""

import codecs
import re
from functools import cache
from pathlib import Path

import pytest

from bitjack.build.hexfile import add_program
from host_sim.board import Board, Hardware, SimError
from host_sim.devices import Air, Antenna, Packet
from host_sim.driver import LineReader
from host_sim.emulator import EmulatedBoard
from host_sim.shim import ShimBoard

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "programs"
NAMES = sorted(path.stem for path in PROGRAMS.glob("*.py") if path.stem != "report")
CASES = [(name, "v2") for name in NAMES] + [(name, "v1") for name in NAMES if name[:3] != "v2_"]
LIMIT_MS = 15_000
TIME = re.compile(r"(.*): (\d+) ms")
TICK_MS = 6

# Where a V1 differs from a V2, and so from the shim: (the V2's words, the V1's).
V1_DIFFERENCES = {
    "buttons": [(r"register: \d+", "register: 57")],
    "crash": [("main.py", "__main__"), ("divide by", "division by")],
    "display_timing": [(r"a float: \d{3}", "a float: 753")],  # a V1 shows one digit fewer
    "files": [(r"\[Errno 2\] ENOENT", "file not found")],
    "files_full": [(r"\[Errno 28\] ENOSPC", "28"), ("chunks: 160", "chunks: 224")],
    "i2c_bus": [(r"(write|read) error: .*", r"\1 error: OSError I2C \1 error -1010")],
    "language": [("ValueError buffer too small", "allowed (97,)")],
    "serial_port": [("kept: 128", "kept: 63"), (r"\x1b\[K", " \b")],
    "sound": [("negative pitch: None", "negative pitch: ValueError")],
}


def act(board: Board, request: str) -> None:
    hardware = board.hardware
    match request.split():
        case ["hold", buttons, ms]:
            hardware.buttons.hold(buttons.strip("-"))
            board.run(int(ms))
        case ["set", name, value]:
            hardware.inputs.set(name, int(value))
        case ["wait", ms]:
            board.run(int(ms))
        case ["type", keys]:
            hardware.serial.send(unescape(keys))
        case ["beam", group, payload]:
            hardware.radio.hear(Packet(7, 0x75626974, int(group), 0, unescape(payload)))
            board.run(5)
        case _:
            raise ValueError(request)


def unescape(text: str) -> bytes:
    return codecs.decode(text, "unicode_escape").encode("latin-1")


def transcribe(board: Board, step_ms: int) -> list[str]:
    """Run to the program's end. Return its lines, then the packets that it sent."""
    air, listener = Air(), Antenna()
    air.join(board.hardware.radio)
    air.join(listener)
    reader = LineReader(board.hardware.serial)
    lines = []
    while board.now_ms < LIMIT_MS:
        board.run(step_ms)
        for line in reader.read():
            if line.startswith("MicroPython "):
                return lines + [f"sent: {packet}" for packet in listener.inbox]
            if line.startswith("> "):
                for request in line[2:].split(", "):
                    act(board, request)
            elif ": " in line or line.startswith("  File"):
                lines.append(line)
                if line.startswith("ZeroDivisionError"):  # the REPL is a long scroll away
                    return lines
    raise AssertionError(f"the program did not end: {lines}")


@cache
def run(name: str, engine: str) -> tuple[list[str], Hardware]:
    """Return a program's transcript, and the devices as it left them."""
    source = (PROGRAMS / f"{name}.py").read_bytes()
    files = {"main.py": source, "report.py": (PROGRAMS / "report.py").read_bytes()}
    hardware = Hardware.create(seed=1)
    board = (
        ShimBoard(files, hardware)
        if engine == "shim"
        else EmulatedBoard(add_program(files, boards=(engine,)), engine, hardware)
    )
    with board:
        return transcribe(board, 2 if b'"> ' in source else 50), hardware


def as_on_v1(name: str, line: str) -> str:
    for on_v2, on_v1 in V1_DIFFERENCES.get(name, []):
        line = re.sub(on_v2, on_v1, line)
    return line


def within_a_tick(expected: str, actual: str) -> bool:
    one, other = TIME.fullmatch(expected), TIME.fullmatch(actual)
    return bool(
        one and other and one[1] == other[1] and abs(int(one[2]) - int(other[2])) <= TICK_MS
    )


@pytest.mark.parametrize(("name", "model"), CASES)
def test_the_shim_agrees_with_the_runtime(name, model):
    shim, _ = run(name, "shim")
    real, _ = run(name, model)
    assert real
    assert name == "crash" or not any(line.startswith("  File") for line in real)
    if model == "v1":
        shim = [as_on_v1(name, line) for line in shim]
    assert len(shim) == len(real)
    differences = [pair for pair in zip(shim, real, strict=True) if pair[0] != pair[1]]
    assert [pair for pair in differences if not within_a_tick(*pair)] == []


@pytest.mark.parametrize("engine", ["shim", "v1", "v2"])
def test_every_style_of_oled_driver_draws_the_same_staircase(engine):
    picture = run("oled_drivers", engine)[1].oled.picture()
    assert picture == bytes(x % 8 == y % 8 for y in range(64) for x in range(128))


@pytest.mark.parametrize("engine", ["shim", "v2"])
def test_neopixels_and_the_log_reach_the_same_devices(engine):
    _, hardware = run("v2_outputs", engine)
    assert hardware.neopixels.strips == {1: [(1, 2, 3), (255, 128, 0), *[(1, 2, 3)] * 10]}
    rows = ["note: ,n,more", "one: =1_2,0.5,", "'=two: ,,-3"]
    assert hardware.log.csv().splitlines() == rows


@pytest.mark.parametrize("engine", ["shim", "v1", "v2"])
def test_only_the_parts_that_a_program_uses_get_controls(engine):
    def parts(name):
        return run(name, engine)[1].inputs.used

    assert parts("sound") == parts("display_pixels") == set()
    assert parts("tilt") == ({"tilt"} if engine == "shim" else set())  # as SimulatedBoard expects
    assert parts("surroundings") == {"light", "temperature"}
    assert "compass" in parts("heading")
    assert parts("pins") >= {"touch2", "pin1", "pin16", "analog0", "analog3"}


def printed(source: str, engine: str) -> list[str]:
    files = {"main.py": source.encode(), "report.py": (PROGRAMS / "report.py").read_bytes()}
    if engine == "shim":
        board = ShimBoard(files)
    else:
        board = EmulatedBoard(add_program(files, boards=(engine,)), engine)
    with board:
        return [line.partition(": ")[2] for line in transcribe(board, 50)]


@pytest.mark.parametrize(("engine", "column"), [("v2", 1), ("shim", 2)])
def test_the_documented_differences_are_true(engine, column):
    page = (PROGRAMS.parents[2] / "docs/internals/simulators.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\|[^|]*\| `(.*)` \| `(.*)` \| `(.*)` \|$", page, re.MULTILINE)
    checks = "".join(f"check('row', lambda: {row[0]})\n" for row in rows)
    source = "from microbit import *\nfrom report import check\nimport gc, random\n" + checks
    assert len(rows) > 5
    assert printed(source, engine) == [row[column] for row in rows]


@pytest.mark.parametrize(("engine", "found"), [("shim", False), ("v1", False), ("v2", True)])
def test_i2c_on_the_wrong_pins(engine, found):
    """A V2's runtime never passes the pins on to its chip."""
    source = "from microbit import *\n" + "".join(
        f"i2c.init({pins})\nprint('found:', 60 in i2c.scan())\n"
        for pins in ("scl=pin20, sda=pin19", "scl=pin19, sda=pin20")
    )
    assert printed(source, engine) == [str(found), "True"]


def test_a_v2_cannot_send_i2c_data_from_flash():
    with pytest.raises(SimError, match="from its flash"):
        printed("from microbit import i2c\ni2c.write(60, 'print')", "v2")  # a built-in string
