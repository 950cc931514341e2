"""Time, resets, faults and the heap."""

import pytest

from host_sim.board import SimError
from host_sim.emulator import EmulatedBoard
from support.emulated import bare_board, execute, finish, run_until, runtime_hex, start

pytestmark = pytest.mark.slow

# 1,000,000 turns of a loop of two instructions.
SPIN = """
    import utime
    @micropython.asm_thumb
    def spin(r0):
        label(again)
        sub(r0, 1)
        bne(again)
    before = utime.ticks_us()
    spin(1000000)
    print(utime.ticks_us() - before)
"""


def test_an_instruction_takes_a_cycle_and_a_half(board):
    mhz = {"v1": 16, "v2": 64}[board.model]
    least = 2_000_000 * 1.5 / mhz
    assert least <= int(execute(board, SPIN)) <= 1.03 * least  # interrupts take the rest


def test_the_program_and_the_host_agree_on_the_time(board):
    start(board, "t = running_time(); sleep(1000); print(running_time() - t)")
    began = board.now_ms
    assert 1000 <= int(finish(board)) <= 1006
    assert 1000 <= board.now_ms - began <= 1030


def test_a_program_that_never_yields_is_noticed_and_can_be_interrupted(board):
    start(board, "while True: pass")
    before = board.now_ms
    board.run(200)
    assert board.now_ms == pytest.approx(before + 200, abs=0.5)
    assert board.busy_ms > 190
    board.hardware.serial.send(b"\x03")
    board.run(50)
    assert b"KeyboardInterrupt" in board.hardware.serial.take()
    assert board.busy_ms < 5


def test_a_seed_repeats_everything(model):
    def outcome(seed):
        board = bare_board(model, seed)
        source = "import random, machine; print(random.getrandbits(30), machine.unique_id())"
        return *execute(board, source).split(maxsplit=1), board.now_ms

    assert outcome(1) == outcome(1)
    assert outcome(1)[0] != outcome(2)[0]
    assert outcome(1)[1] != outcome(2)[1]


@pytest.mark.parametrize("by_program", [False, True])
def test_a_reset_keeps_the_files_and_forgets_the_rest(board, by_program):
    execute(board, "x = 1; display.show('X'); f = open('kept', 'w'); f.write('yes'); f.close()")
    if by_program:
        start(board, "reset()")
    else:
        board.reset()
    run_until(board, b">>> ")
    assert execute(board, "print(open('kept').read(), 'x' in globals())") == "yes False"
    assert not any(board.hardware.leds.pixels)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import machine; machine.mem32[0x30100000]", "crashed: invalid memory read at 0x"),
        ("@micropython.asm_thumb\ndef f():\n data(2, 0xDE00)\nf()", "crashed: invalid instruction"),
        ("panic(20)", "crashed: a panic"),
        ("spi.init(); spi.write(b'x')", "uses SPI, which the emulator lacks"),
    ],
)
def test_a_crash_is_reported_once_and_a_reset_cures_it(board, source, message):
    start(board, source)
    with pytest.raises(SimError, match=message):
        board.run(500)
    board.run(100)
    board.reset()
    run_until(board, b">>> ")


def test_free_heap_is_what_the_runtime_would_say(board):
    source = """
        import gc
        kept = bytearray(1000)
        bytearray(2000)
        bytearray(10)
        sleep(100)
        before = gc.mem_free()
        gc.collect()
        print(before, gc.mem_free())
    """
    start(board, source)
    board.run(80)
    collected, now = board.free_heap(), board.free_heap(collect=False)
    runtime_now, runtime_collected = map(int, finish(board).split())
    assert now == runtime_now  # so measuring collected nothing for real
    # Stale words on the stack keep a few blocks alive, and the two stacks are not the same.
    assert collected == pytest.approx(runtime_collected, abs=128)
    assert collected >= now + 2000


def test_measuring_the_heap_of_a_busy_program_does_not_disturb_it(board):
    start(board, "print(sum(len(str(n) * 40) for n in range(500)))")
    readings = []
    for _ in range(40):
        board.run(1)
        readings.append(board.free_heap())
    assert finish(board) == "55600"
    assert max(readings) - min(readings) < 1500


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_heap_can_be_taken_away_and_stays_away_after_a_reset(model):
    whole, smaller = bare_board(model), bare_board(model, heap_taken=256)
    smaller.reset()
    run_until(smaller, b">>> ")
    source = "import gc; print(gc.mem_free() + gc.mem_alloc())"
    assert int(execute(whole, source)) - int(execute(smaller, source)) == 256


def test_a_board_that_has_not_run_has_no_heap():
    with pytest.raises(SimError, match="no heap yet"):
        EmulatedBoard(runtime_hex("v1"), "v1").free_heap()
