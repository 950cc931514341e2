"""A run from start to finish: wires up the boards, runs them, and keeps what they leave."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from bitjack.errors import UserError, printable, require_extra
from bitjack.simulate import capture, headless
from bitjack.simulate.keys import parse_keys
from bitjack.simulate.programs import Program
from bitjack.simulate.saves import Saves, default_folder
from bitjack.simulate.simulated_board import SimulatedBoard
from host_sim.board import Hardware, SimError
from host_sim.devices import Air
from host_sim.driver import RADIO_STEP_MS, STEP_MS, LockStep
from host_sim.port import Port, open_port

SAVE_EVERY_MS = 1000
SEED_SPACING = 1_000_003  # so that board 2 of one seed is not board 1 of the next


@dataclass(frozen=True)
class Subject:
    """What is to be run."""

    name: str
    read: Callable[[], Program]
    engine: str
    path: Path | None = None  # where a user's own program is
    rigged: bool = False  # the deal or the bankroll was chosen

    @property
    def saves_name(self) -> str:
        """Many programs are called main.py, so each is known by its whole path."""
        if self.path is None:
            return self.name
        path = self.path.resolve()
        return f"{path.stem[:40]}-{crc32(bytes(path)):08x}"


def simulate(subject: Subject, args: argparse.Namespace) -> int:
    scripts = None if args.keys is None else parse_keys(args.keys, args.boards)
    interactive = _wants_interface(args)
    if subject.engine != "shim":
        require_extra("emulator", "unicorn")
    capture.check_outputs(args)
    if interactive and subject.engine != "shim":  # building a hex takes some seconds
        print(f"Preparing the emulated {subject.engine.upper()}...")
    with _tidy_exits(), ExitStack() as cleanup:
        boards = [cleanup.enter_context(_make_board(subject, args, n)) for n in range(args.boards)]
        clock = _connect(boards, args)
        ports = [_offer(board, clock, cleanup) for board in boards if args.serial]
        cleanup.enter_context(capture.capturing(boards, clock, args))
        if interactive:
            from host_sim.terminal.app import show

            title = printable(f"{subject.name} on {subject.engine}")
            return show(title, boards, clock.run, braille=not args.text)
        headless.run(boards, clock, ports, scripts, args)
    return 0


def _wants_interface(args: argparse.Namespace) -> bool:
    if args.keys is not None or args.seconds is not None:
        return False
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on the last
    terminal = all(one and one.isatty() for one in streams) and os.environ.get("TERM") != "dumb"
    if not terminal and not args.serial:
        raise UserError(
            'there is no terminal to draw in: run this in one, or give --keys "B A" or --seconds N'
        )
    return terminal


def _make_board(subject: Subject, args: argparse.Namespace, index: int) -> SimulatedBoard:
    seed = None if args.seed is None else args.seed + index * SEED_SPACING
    hardware = Hardware.create(oled=not args.no_oled, panel=args.panel, seed=seed)
    folder = args.data_dir
    if folder is None and not (subject.rigged or args.keys is not None or seed is not None):
        folder = default_folder()
    saves = folder and Saves(folder / subject.saves_name / f"board{index + 1}")
    return SimulatedBoard(subject.read, subject.engine, hardware, saves)


def _connect(boards: list[SimulatedBoard], args: argparse.Namespace) -> LockStep:
    """Put the boards on one clock and in one another's radio range."""
    air = Air(loss=args.loss, seed=args.seed)
    for board in boards:
        air.join(board.hardware.radio)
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


def _offer(board: SimulatedBoard, clock: LockStep, cleanup: ExitStack) -> Port:
    port = open_port(board.hardware.serial)
    cleanup.callback(port.close)
    clock.watchers.append(port.pump)
    board.port_name = port.name
    print(f"bitjack: serial port: {port.name}", file=sys.stderr, flush=True)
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
