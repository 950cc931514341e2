"""`--screenshot` and `--record`. Pillow is loaded only when one of them is asked for."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path

from bitjack.console import note
from bitjack.errors import UserError
from bitjack.files import check_writable, write_safely
from host_sim.board import Board, Hardware
from host_sim.driver import LockStep


def check_outputs(args: argparse.Namespace) -> None:
    # Insisting on the suffix also keeps a slip of the hand from overwriting a program.
    for path, suffix in ((args.screenshot, ".png"), (args.record, ".gif"), (args.data_log, ".csv")):
        if path is not None:
            if path.suffix.lower() != suffix:
                what = "log" if suffix == ".csv" else "picture"
                raise UserError(f"cannot save the {what} as {path}: end its name with {suffix}")
            check_writable(path)


@contextmanager
def capturing(boards: Sequence[Board], clock: LockStep, args: argparse.Namespace) -> Iterator[None]:
    """Save the pictures however the run ends: one of a crash is worth having."""
    hardware = [board.hardware for board in boards]
    with ExitStack() as on_exit:
        if args.record:
            on_exit.enter_context(_recording(hardware, clock, args.record))
        if args.screenshot:
            on_exit.callback(_save_screenshot, hardware, args.screenshot)
        yield


def _save_screenshot(hardware: list[Hardware], path: Path) -> None:
    from host_sim.pictures import photograph

    png = BytesIO()
    photograph(*hardware).save(png, "PNG")
    write_safely(path, png.getvalue())


@contextmanager
def _recording(hardware: list[Hardware], clock: LockStep, path: Path) -> Iterator[None]:
    from host_sim.recording import MOST_FRAMES, Recorder

    recorder = Recorder(*hardware)
    clock.watchers.append(lambda: recorder.watch(clock.now_ms))
    try:
        yield
    finally:
        write_safely(path, recorder.gif())
        if recorder.full:
            note(f"the recording stops at its limit of {MOST_FRAMES:,} frames")
