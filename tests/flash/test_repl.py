"""Reading the save from the real runtimes, behind a real pty."""

import pytest

from bitjack.board.flash.choice import read_through
from bitjack.board.repl import NoReply, RawRepl
from bitjack.build.hexfile import add_program
from bitjack.errors import UserError
from host_sim.emulator import EmulatedBoard
from support.usb import Pty, WiredBoard, wait_until

pytestmark = pytest.mark.slow

IDLE = b"from microbit import sleep\nprint('started')\nwhile True: sleep(50)\n"
HOG = b"""from microbit import sleep
print('started')
open('save1', 'w').close()
hoard = None
try:
    while True: hoard = [hoard]
except MemoryError:
    while True: sleep(50)
"""
CRASH = b"print('started')\nraise ValueError('this scrolls for a long time')\n"
EVERY_BYTE = bytes(range(256))


def wired(model, files):
    return WiredBoard(EmulatedBoard(add_program(files, [model]), model))


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_any_bytes_are_read_and_the_program_runs_again(model):
    save = {"save0": EVERY_BYTE, "save1": b"OK\x04>"}
    with wired(model, {"main.py": CRASH, **save}) as board:
        wait_until(lambda: board.said("ValueError"))
        assert read_through(board.device, 20) == save
        wait_until(lambda: board.said("started") == 2)


def test_a_v1_with_no_memory_left_and_an_empty_file():
    with wired("v1", {"main.py": HOG, "save0": b"1 2 3"}) as board:
        wait_until(lambda: board.said("started") and board.board.now_ms > 600)
        assert read_through(board.device, 20) == {"save0": b"1 2 3"}


def test_a_board_that_is_still_starting():
    with wired("v2", {"main.py": IDLE}) as board:
        assert read_through(board.device, 20) == {}


def test_a_file_too_large_to_be_a_save_is_refused_and_the_program_runs_again():
    with wired("v1", {"main.py": IDLE, "save0": b"x" * 5000}) as board:
        wait_until(lambda: board.said("started"))
        with pytest.raises(UserError, match="5000 bytes"):
            read_through(board.device, 20)
        wait_until(lambda: board.said("started") == 2)


@pytest.mark.parametrize(("sent", "heard"), [("True", "Tre"), ("[49,", "[4,")])
def test_a_lost_byte_is_never_taken_for_the_save(monkeypatch, sent, heard):
    run = RawRepl.run
    monkeypatch.setattr(RawRepl, "run", lambda *args: run(*args).replace(sent, heard))
    with wired("v1", {"main.py": IDLE, "save0": b"1 2 3"}) as board:
        wait_until(lambda: board.said("started"))
        with pytest.raises(UserError, match="garbled"):
            read_through(board.device, 20)


def test_a_silent_board():
    with Pty() as pty, pytest.raises(NoReply, match="is silent"):
        read_through(pty.device, 0.1)
