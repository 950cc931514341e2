"""Time, resets, crashes and the REPL."""

import threading

import pytest

from host_sim.board import SimError
from host_sim.shim import ShimBoard
from support.shim import boot, output, printed

NEVER_YIELDS = {
    "loop": "while True: pass",
    "catches everything": "while True:\n try:\n  while True: pass\n except: pass",
    "swallows in finally": "while True:\n try:\n  while True: pass\n finally: continue",
    "comprehension": "[n for n in range(10**9) if n < 0]",
    "generator": "sum(n for n in range(10**9))",
    "recursion": "def f(n): return n and f(n - 1) + f(n - 1)\nf(30)",
    "lambda": "f = lambda n: n and f(n - 1) + f(n - 1)\nf(30)",
    "exec": "exec('while True: pass')",
}


@pytest.mark.parametrize("source", NEVER_YIELDS.values(), ids=NEVER_YIELDS)
def test_a_program_that_never_yields_can_be_run_reset_and_closed(source):
    with boot(source) as board:
        board.run(100)
        assert board.now_ms == board.busy_ms == 100
        board.reset()
        board.run(50)
        assert (board.now_ms, printed(board)) == (150, [])


@pytest.mark.parametrize("growth", ["s += s", "s = s * 2", "n = n * n", "n **= 2", "row.append(n)"])
def test_endless_growth_ends_in_a_memory_error(growth):
    lines = output(f"s, n, row = 'x', 3, []\nwhile True: {growth}")
    assert lines[-1].startswith("MemoryError")


def test_a_sleeping_program_is_not_busy():
    with boot("import time\nwhile True: time.sleep(1)") as board:
        board.run(2500)
        assert board.busy_ms == 0


def test_how_the_host_slices_time_changes_nothing():
    source = """
        from microbit import *
        for n in range(9):
            display.scroll(n, 7)
            i2c.write(0x3C, bytes(100))
            print(running_time(), sum(x for x in range(500)))
    """
    with boot(source) as board:
        for _ in range(3000):
            board.run(0.7)
        sliced = printed(board)
    assert len(sliced) == 9
    assert sliced == output(source, 2100)


def test_no_handler_runs_at_a_reset():
    with boot("""
        from microbit import sleep
        class Guard:
            def __enter__(self): pass
            def __exit__(self, *error): open("exit", "w")
        try:
            with Guard(), open("save", "w") as file:
                file.write("half")
                sleep(1000)
        except:
            open("except", "w")
        finally:
            open("finally", "w")
    """) as board:
        board.run(100)
        board.reset()
        assert board.read_files() == {"save": b""}


def test_a_reset_keeps_files_and_the_oled_and_restarts_the_rest():
    with boot(r"""
        import music, os
        from microbit import *
        print(os.listdir()[1:], running_time() < 50)
        open("save", "w").close()
        i2c.write(0x3C, b"\x00\x8d\x14\xaf")
        display.show(Image.HAPPY)
        music.pitch(440)
    """) as board:
        board.run(1000)
        assert printed(board) == ["[] True"]
        board.reset()
        hardware = board.hardware
        assert any(hardware.oled.picture())
        assert not any(hardware.leds.pixels) and not hardware.speaker.hz
        board.run(100)
        assert printed(board) == ["['save'] True"]


def test_a_file_that_came_with_the_program_stays_removed_after_a_reset():
    source = "import os\nprint('spare.py' in os.listdir())\nos.remove('spare.py')"
    with boot(source, spare="") as board:
        board.run(100)
        assert printed(board) == ["True"]
        board.reset()
        board.run(100)
        assert printed(board)[0] == "False"


def test_a_program_can_reset_its_board_for_ever():
    lines = output(
        "import machine\nprint('up')\ntry: machine.reset()\nexcept: print('caught')", 100
    )
    assert len(lines) > 2 and set(lines) == {"up"}


def test_the_entry_file_can_be_chosen():
    rom = {"main.py": b"print(__name__)", "game.py": b"import main\nprint(__name__)"}
    with ShimBoard({}, rom=rom, entry="game.py") as board:
        board.run(100)
        assert printed(board) == ["main", "__main__"]


def test_a_board_can_be_made_and_closed_in_another_thread_than_runs_it():
    with boot("print('hello')") as board:
        worker = threading.Thread(target=board.run, args=(100,))
        worker.start()
        worker.join()
        assert printed(board) == ["hello"]


def test_a_crash_prints_the_programs_frames_only_then_scrolls():
    rules = "from microbit import i2c\ndef deal():\n    i2c.write(1, b'')"
    with boot("import rules\nrules.deal()", rules=rules) as board:
        board.run(2000)
        assert printed(board) == [
            "Traceback (most recent call last):",
            '  File "main.py", line 2, in <module>',
            '  File "rules.py", line 3, in deal',
            "OSError: [Errno 19] ENODEV",
        ]
        assert any(board.hardware.leds.pixels)
        board.run(60_000)
        assert board.hardware.serial.output.endswith(b">>> ")


@pytest.mark.parametrize("bad", ["def f(:", "x = f'{1}'", "match x:\n case 1: pass", "return"])
def test_a_syntax_error_names_its_file_and_line(bad):
    assert output("import bad", bad="x = 1\n" + bad)[-2:] == [
        '  File "bad.py", line 2',
        "SyntaxError: invalid syntax",
    ]


def test_runaway_recursion_gives_a_short_traceback():
    lines = output("def f(): f()\nf()")
    assert lines[-1] == "RuntimeError: maximum recursion depth exceeded"
    assert len(lines) <= 40


def test_print_exception_leaves_the_program_running():
    source = "import sys\ntry: {}['x']\nexcept KeyError as e: sys.print_exception(e)\nprint('on')"
    assert output(source)[1:] == ['  File "main.py", line 2, in <module>', "KeyError: x", "on"]


@pytest.mark.parametrize(
    "wait", ["pass", "sleep(9999)", "display.scroll('x', loop=True)", "input()"]
)
def test_ctrl_c_reaches_the_repl_and_ctrl_d_starts_again(wait):
    with boot(f"from microbit import *\nbank = 500\nprint('up')\nwhile True: {wait}") as board:

        def reply(keys: bytes) -> str:
            board.hardware.serial.send(keys)
            board.run(100)
            return board.hardware.serial.take().decode()

        reply(b"")
        assert "KeyboardInterrupt" in reply(b"\x03")
        assert reply(b"bank + 10\r") == "bank + 10\r\n510\r\n>>> "
        assert "NameError: name 'x' isn't defined" in reply(b"x\r")
        assert reply(b"for n in 1, 2:\r print(n)\r\r").endswith("1\r\n2\r\n>>> ")
        assert reply(b"half a li\x03").endswith("\r\n>>> ")
        assert reply(b"\x04").endswith("MPY: soft reboot\r\nup\r\n")


@pytest.mark.parametrize(
    ("use", "name"),
    [
        ("exec('@micropython.asm_thumb\\ndef f(): nop()')", "the inline assembler"),
        ("import micropython; micropython.mem_info()", "micropython.mem_info"),
        ("import machine; machine.mem32[0]", "memory at 0x0"),
        ("import love", "the love module"),
    ],
)
def test_what_the_shim_lacks_is_named_even_if_the_program_would_catch_it(use, name):
    with boot(f"from microbit import *\ntry: {use}\nexcept: print('hidden')") as board:
        with pytest.raises(SimError, match=f"lacks {name}, .* the v2 engine"):
            board.run(100)
        board.run(100)
        assert printed(board) == []
