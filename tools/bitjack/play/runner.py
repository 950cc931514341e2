"""A run from start to finish: wires up the boards, runs them, and keeps what they leave."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from bitjack.console import note
from bitjack.errors import UserError, printable, require_extra
from bitjack.play import capture, data_folder, headless
from bitjack.play.activity import PARTS_BY_WORD
from bitjack.play.key_script import parse_keys
from bitjack.play.piped import is_piped
from bitjack.play.programs import Runnable
from bitjack.play.simulated_board import SimulatedBoard
from host_sim.board import Hardware, SimError
from host_sim.devices import Air
from host_sim.driver import RADIO_STEP_MS, STEP_MS, LockStep
from host_sim.port import VirtualPort, open_port

SAVE_EVERY_MS = 1000
LED_SCAN_MS = 40  # an emulated board's LEDs show a new picture only once every row has had its turn
SEED_SPACING = 1_000_003  # so that board 2 of one seed is not board 1 of the next


@dataclass(frozen=True)
class BoardSetup:
    """What one board is to run, and on which engine."""

    name: str
    read: Callable[[], Runnable]
    engine: str
    path: Path | None = None  # where a user's own program is
    rigged: bool = False  # --stack or --bank was given, so the usual save is left alone

    @property
    def saves_name(self) -> str:
        """Many programs are called main.py, so each is known by its whole path."""
        if self.path is None:
            return self.name
        path = self.path.resolve()
        return f"{path.stem[:40]}-{crc32(bytes(path)):08x}"


def run_boards(setups: Sequence[BoardSetup], args: argparse.Namespace) -> int:
    """Each setup gets a board, and the last gets any more that `--boards` asks for."""
    setups = [*setups, *[setups[-1]] * (args.boards - len(setups))]
    scripts = None if args.keys is None else parse_keys(args.keys, len(setups))
    interactive = _wants_interface(args, setups[0])
    engines = list(dict.fromkeys(setup.engine for setup in setups))
    emulated = [engine.upper() for engine in engines if engine != "shim"]
    if emulated:
        require_extra("emulator", "unicorn")
    capture.check_outputs(args)
    if interactive and emulated:  # building a hex takes some seconds
        note(f"preparing the emulated {' and '.join(emulated)}...")
    with _tidy_exits(), ExitStack() as cleanup:
        boards = [_make_board(one, args, n, cleanup) for n, one in enumerate(setups, 1)]
        clock = _connect(boards, args)
        ports = [_offer(board, clock, cleanup) for board in boards if args.serial]
        cleanup.enter_context(capture.capturing(boards, clock, args))
        if interactive:
            from host_sim.terminal.app import show

            names = ", ".join(dict.fromkeys(setup.name for setup in setups))
            title = printable(f"{names} on {', '.join(engines)}")
            return show(title, boards, clock.run, braille=not args.text)
        headless.run(boards, clock, ports, scripts, args)
        if emulated and (args.screenshot or args.record):
            clock.run(LED_SCAN_MS)
    return 0


def _wants_interface(args: argparse.Namespace, first: BoardSetup) -> bool:
    if args.keys is not None or args.seconds is not None:
        return False
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on the last
    terminal = all(one and one.isatty() for one in streams) and os.environ.get("TERM") != "dumb"
    if not (terminal or args.serial or (is_piped() and _reads_serial(first))):
        raise UserError(
            'there is no terminal to draw in: run this in one, or give --keys "B A" or --seconds N'
        )
    return terminal


def _reads_serial(setup: BoardSetup) -> bool:
    words = setup.read().words(setup.engine)
    return any(PARTS_BY_WORD.get(word) == "serial" for word in words)


def _make_board(
    setup: BoardSetup, args: argparse.Namespace, number: int, cleanup: ExitStack
) -> SimulatedBoard:
    seed = None if args.seed is None else args.seed + (number - 1) * SEED_SPACING
    hardware = Hardware.create(not args.no_oled, args.panel, seed, int(args.oled_address, 16))
    root = args.data_dir
    if root is None and not (setup.rigged or args.keys is not None or seed is not None):
        root = data_folder.default_folder()
    remarks: list[str] = []
    saves = None
    if root:
        folder = data_folder.board_folder(root, setup.saves_name, number)
        saves = cleanup.enter_context(data_folder.claiming(folder, remarks))
        if getattr(args, "bank", None) is not None and data_folder.has_save(folder):
            remarks.append(
                f"the bankroll saved in {folder} is used, and not --bank: "
                "leave out --data-dir to start afresh"
            )
        if not saves.read_only:
            kept_log = folder.with_name(f"{folder.name}-log.csv")
            data_folder.load_log(hardware.log, kept_log)
            cleanup.callback(data_folder.save_log, hardware.log, kept_log)
    if args.data_log:
        suffix = f"-board{number}" if number > 1 else ""
        copy = args.data_log.with_stem(args.data_log.stem + suffix)
        cleanup.callback(data_folder.save_log, hardware.log, copy)
    board = cleanup.enter_context(SimulatedBoard(setup.read, setup.engine, hardware, saves))
    board.remarks = remarks
    return board


def _connect(boards: list[SimulatedBoard], args: argparse.Namespace) -> LockStep:
    """Number the boards, and put them on one clock and in one another's radio range."""
    air = Air(loss=args.loss, seed=args.seed)
    for number, board in enumerate(boards, 1):
        air.join(board.hardware.radio)
        board.label = f"[{number}] " if len(boards) > 1 else ""
    clock = LockStep(boards, STEP_MS if len(boards) == 1 else RADIO_STEP_MS)
    saved_ms = 0.0

    def save_now_and_then() -> None:
        nonlocal saved_ms
        if clock.now_ms - saved_ms >= SAVE_EVERY_MS:
            saved_ms = clock.now_ms
            for board in boards:
                board.save()

    clock.watchers.append(save_now_and_then)
    return clock


def _offer(board: SimulatedBoard, clock: LockStep, cleanup: ExitStack) -> VirtualPort:
    port = open_port(board.hardware.serial)
    cleanup.callback(port.close)
    clock.watchers.append(port.pump)
    board.port_name = port.name
    note(f"serial port: {port.name}")
    return port


@contextmanager
def _tidy_exits() -> Iterator[None]:
    """Let `kill` end a run as Ctrl-C does, saves and all, and make engines' errors one line."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except SimError as error:
        raise UserError(str(error)) from None
    finally:
        signal.signal(signal.SIGTERM, previous)
