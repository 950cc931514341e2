"""`bitjack run`: other people's programs."""

import codecs
import re
import signal
import subprocess
import sys

import pytest
import serial
from PIL import Image

from bitjack.build import build
from bitjack.build.hexfile import add_program
from bitjack.play.userfiles import read_program
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.pictures import photograph
from support.command import IN_A_NEW_PROCESS
from support.slow import ENGINES, V2

COUNTER = """
try:
    runs = int(open("runs").read())
except OSError:
    runs = 0
with open("runs", "w") as file:
    file.write(str(runs + 1))
print("runs", runs)
"""


@pytest.fixture(scope="module")
def v1_hex():
    return add_program({"main.py": COUNTER.encode()}, ["v1"])


@pytest.mark.parametrize("engine", ENGINES)
def test_keys_reach_a_program_on_every_engine(bitjack, echo, engine):
    outcome = bitjack("run", echo, "--engine", engine, "--keys", "a, B a+b")
    assert outcome.lines[1::2] == ["got 1 A", "got 2 B", "got 3 AB"]


def test_seconds_are_board_time(bitjack, script):
    path = script("while True:\n    sleep(1000)\n    print(running_time() // 1000)")
    assert bitjack("run", path, "--seconds", 3.5) == (0, "1\n2\n3\n", "")


def test_a_late_first_ask_is_waited_for(bitjack, script):
    path = script(
        "sleep(9000)\nwhile True:\n    print('ask', button_a.get_presses())\n    sleep(999)"
    )
    assert bitjack("run", path, "--keys", "A") == (0, "ask 0\nask 1\n", "")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("while True:\n    sleep(100)", '30 s passed with no "ask"'),
        ("print('asking')", 'ended with no "ask"'),
        ("while True:\n    pass", "stuck in a loop"),
        ("sleep(10)\n1 // 0", "crashed: ZeroDivisionError"),
    ],
)
def test_keys_for_a_program_that_never_asks_get_the_reason(bitjack, script, source, words):
    assert bitjack("run", script(source), "--keys", "A").refused(words)


def test_timed_keys_need_no_ask(bitjack, script):
    path = script(
        "while True:\n    sleep(1)\n    if button_b.was_pressed():\n"
        "        print(running_time() // 500)"
    )
    assert bitjack("run", path, "--keys", "1s B 1.5s B") == (0, "2\n5\n", "")
    assert bitjack("run", path, "--keys", ".5s B") == (0, "1\n", "")


def test_each_board_has_its_own_keys(bitjack, echo):
    lines = bitjack("run", echo, "--boards", 3, "--keys", "A 2:B 3:AB").lines
    assert sorted(line for line in lines if "got" in line) == [
        *("[1] got 1 A", "[2] got 1 A", "[2] got 2 B", "[3] got 1 A", "[3] got 2 AB")
    ]


@pytest.mark.parametrize(("loss", "fewest", "most"), [(0, 100, 100), (0.3, 55, 85), (1, 0, 0)])
def test_boards_share_the_air(bitjack, script, loss, fewest, most):
    path = script(
        "import radio\nradio.on()\nheard = 0\nsleep(50)\n"
        "for turn in range(110):\n"
        "    if turn < 100:\n        radio.send('x')\n"
        "    sleep(20)\n"
        "    while radio.receive():\n        heard += 1\n"
        "print(heard)\nsleep(9999)"
    )
    lines = bitjack("run", path, "--boards", 2, "--loss", loss, "--seed", 1, "--seconds", 3).lines
    assert [fewest <= int(line[4:]) <= most for line in lines] == [True, True]


@pytest.mark.parametrize("engine", ENGINES)
def test_each_board_can_run_its_own_program(bitjack, script, engine):
    sender = script("import radio\nradio.on()\nsleep(300)\nradio.send('hi')\nsleep(9999)", "s.py")
    receiver = script(
        "import radio\nradio.on()\nwhile True:\n"
        "    heard = radio.receive()\n    if heard:\n        print(heard)\n    sleep(20)"
    )
    outcome = bitjack("run", sender, receiver, "--boards", 3, "--engine", engine, "--seconds", 1)
    assert sorted(outcome.lines) == ["[2] hi", "[3] hi"]


def test_there_is_room_for_eight_programs(bitjack, echo):
    assert bitjack("run", *[echo] * 9, "--seconds", 1).refused("8 boards")
    assert "a whole number from 1 to 8" in bitjack("run", echo, "--boards", 2.5).err


def test_speech_and_sounds_take_their_time_and_are_captioned(bitjack, script):
    source = "import speech\nspeech.say('hello\\x1b')\naudio.play(Sound.SAD)\nprint(running_time())"
    outcome = bitjack("run", script(source), "--seconds", 3)
    assert 2000 < int(outcome.lines[0]) < 2300
    assert outcome.err == "bitjack: the speaker: “hello\\x1b”\nbitjack: the speaker: (sad)\n"


def test_words_said_twice_are_captioned_twice(bitjack, script):
    path = script("import speech\nspeech.say('hi')\nspeech.say('hi')")
    assert bitjack("run", path, "--seconds", 2).err.count("the speaker: “hi”") == 2


@pytest.mark.parametrize("engine", ["shim", V2])
@pytest.mark.parametrize(
    ("line", "words"),
    [("X = const(0.5)", "constant must be an integer"), ("print(f'{1}')", "has no f-string")],
)
def test_what_a_board_cannot_compile_is_explained(bitjack, script, line, words, engine):
    outcome = bitjack("run", script(line), "--engine", engine, "--seconds", 1)
    assert outcome.refused("SyntaxError", words, "(program.py, line 2)")


@pytest.mark.slow
def test_a_program_too_big_for_a_v1_is_a_crash(bitjack, script):
    function = "def f{0}(x):\n    if x > {0}:\n        display.scroll('message number {0}')\n"
    path = script("".join(function.format(number) for number in range(80)))
    assert bitjack("run", path, "--engine", "v1", "--seconds", 2).refused("crashed: MemoryError")


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["v1", "v2"])
def test_turning_interrupts_off_is_no_crash(bitjack, script, engine):
    source = """
@micropython.asm_thumb
def pause(r0):
    cpsid(i)
    label(again)
    sub(r0, 1)
    bne(again)
    cpsie(i)
pause(8000000)
print("done")
"""
    outcome = bitjack("run", script(source), "--engine", engine, "--seconds", 3)
    assert (outcome.status, outcome.lines[0]) == (0, "done")


@pytest.mark.slow
def test_what_was_printed_is_whole_when_the_emulator_has_to_stop(bitjack, script):
    path = script("print('x' * 100)\nspi.init()\nspi.write(b'x')")
    outcome = bitjack("run", path, "--engine", "v2", "--seconds", 1)
    assert outcome.lines == ["x" * 100] and outcome.refused("SPI")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_screenshot_has_the_leds_as_the_program_left_them(bitjack, script, tmp_path, engine):
    path = script(
        "print('ask')\nwhile not button_b.was_pressed():\n    sleep(5)\nsleep(300)\n"
        "display.show(Image('99999:' * 5))\nprint('ask')\nsleep(9999)"
    )
    shot = tmp_path / "a.png"
    bitjack("run", path, "--engine", engine, "--keys", "B", "--no-oled", "--screenshot", shot)
    all_lit = Hardware.create(oled=False)
    all_lit.leds.pixels[:] = [9] * 25
    assert Image.open(shot).tobytes() == photograph(all_lit).tobytes()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_crash_is_summed_up_after_its_traceback(bitjack, script, engine):
    path = script("def f():\n    raise ValueError('oh')\nf()")
    outcome = bitjack("run", path, "--engine", engine, "--seconds", 1)
    assert outcome.lines[0] == "Traceback (most recent call last):"
    assert outcome.refused("crashed: ValueError: oh (program.py, line 3)")


@pytest.mark.parametrize("engine", ["shim", V2])
def test_a_crash_is_reported_without_the_errors_own_str(bitjack, script, engine):
    path = script("class Bust(Exception):\n    def __str__(self): return self.typo\nraise Bust(22)")
    outcome = bitjack("run", path, "--engine", engine, "--seconds", 1)
    assert outcome.refused("crashed: Bust: 22 (program.py, line 4)")


def test_a_program_too_deep_to_compile_is_a_crash(bitjack, script):
    path = script("x = " + " + ".join(["1"] * 2000))
    assert bitjack("run", path, "--seconds", 1).refused("crashed: RuntimeError")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_panic_is_reported(bitjack, script, engine):
    outcome = bitjack("run", script("panic(42)"), "--engine", engine, "--seconds", 2)
    assert outcome.refused("crashed", "panic")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_program_that_never_yields_is_pointed_out(bitjack, script, engine):
    outcome = bitjack("run", script("while True:\n    pass"), "--engine", engine, "--seconds", 1)
    assert outcome.status == 0 and "still starting, or stuck in a loop" in outcome.err


def test_a_kit_game_is_pointed_to_play(bitjack, script):
    assert bitjack("run", script("import kit"), "--seconds", 1).refused("bitjack play --game")
    assert "--game" not in bitjack("run", script("import json"), "--seconds", 1).err


def test_what_the_shim_lacks_points_to_the_real_runtime(bitjack, script):
    outcome = bitjack("run", script("@micropython.asm_thumb\ndef f():\n    nop()"), "--seconds", 1)
    assert outcome.refused("lacks the inline assembler", "v2 engine")


def test_serial_output_cannot_drive_the_terminal(bitjack, script):
    path = script(r"uart.write(b'\x1b[2J\xff\xc2\x9b\tok\r\nno end\x07')" + "\nsleep(9999)")
    assert bitjack("run", path, "--seconds", 1).lines == ["\\x1b[2J\\xff\\x9b\tok", "no end\\x07"]


@pytest.mark.parametrize("whole_folder", [True, False])
def test_modules_come_along(bitjack, script, whole_folder):
    script("from other import WORD", "project/helper.py")
    script("WORD = 'found'", "project/other.py")
    main = script("import os, helper as h\nprint(h.WORD, sorted(os.listdir()))", "project/main.py")
    for name in ("data.txt", "README.md", ".hidden"):
        main.with_name(name).write_text("x")
    outcome = bitjack("run", main.parent if whole_folder else main, "--seconds", 1)
    names = ["data.txt"] * whole_folder + ["helper.py", "main.py", "other.py"]
    assert outcome.lines[0] == f"found {names}"


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "cp1252", "\r"),
    ],
)
def test_a_program_runs_however_it_was_saved(bitjack, tmp_path, mark, encoding, newline):
    source = "if 1:\n    print('café')\n".replace("\n", newline)
    (tmp_path / "a.py").write_bytes(mark + source.encode(encoding))
    assert bitjack("run", tmp_path / "a.py", "--seconds", 1).lines[0] == "café"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_coding_line_is_honoured(bitjack, tmp_path, engine):
    (tmp_path / "a.py").write_text("# coding: cp1251\nprint('Привет')", encoding="cp1251")
    outcome = bitjack("run", tmp_path / "a.py", "--engine", engine, "--seconds", 1)
    assert outcome.lines[0] == "Привет"


@pytest.mark.slow
def test_a_hex_picks_its_board_and_keeps_its_files(bitjack, tmp_path, v1_hex):
    path = tmp_path / "game (1).hex.txt"
    path.write_text(v1_hex, encoding="utf-16", newline="\r\n")
    for runs, options in enumerate([(), ("--engine", "shim"), ("--engine", "v1")]):
        assert bitjack("run", path, "--seconds", 0.3, *options).lines[0] == f"runs {runs}"


@pytest.mark.slow
def test_an_empty_file_from_the_last_run_does_not_stop_an_emulated_board(bitjack, script):
    program = script("open('notes', 'w').close()\nprint('done')")
    for _ in range(2):
        assert bitjack("run", program, "--engine", "v1", "--seconds", 0.5).lines[0] == "done"


@pytest.mark.slow
def test_a_built_hexs_crash_names_the_source_if_its_map_is_beside_it(bitjack, script, tmp_path):
    path = tmp_path / "a.hex"
    bitjack("build", "--game", script("sleep(1)\nprint([][1])"), "--board", "v1", "-o", path)
    assert bitjack("run", path, "--seconds", 1).refused("IndexError", "program.py, line 3")
    path.with_suffix(".map.json").write_text("spoilt")
    outcome = bitjack("run", path, "--seconds", 1)
    assert outcome.refused("IndexError") and "program.py" not in outcome.err


@pytest.mark.slow
def test_the_games_own_hex_needs_an_emulated_board(bitjack, tmp_path):
    (tmp_path / "bitjack.hex").write_text(build(Settings()).hex)
    assert "accelerometer" not in read_program(tmp_path / "bitjack.hex").words("v2")
    outcome = bitjack("run", tmp_path / "bitjack.hex", "--engine", "shim", "--keys", "B")
    assert outcome.refused("v2")


@pytest.mark.parametrize(
    ("spoil", "engine", "words"),
    [
        (lambda text: text[:5000], "v1", "truncated"),
        (lambda text: text[:5000], "shim", "truncated"),
        (lambda text: text.replace(":10001000", ":10001001", 1), "v1", "checksum"),
        (lambda text: text, "v2", "--engine v1"),
        (lambda text: "", "v2", "not an Intel hex"),
        (lambda text: "PK\3\4\0\0", "v2", "not an Intel hex"),
    ],
)
@pytest.mark.slow
def test_a_bad_hex_gets_one_line(bitjack, tmp_path, v1_hex, spoil, engine, words):
    (tmp_path / "a.hex").write_text(spoil(v1_hex))
    assert bitjack("run", tmp_path / "a.hex", "--engine", engine, "--seconds", 1).refused(words)


def test_what_is_not_a_program_gets_one_line(bitjack, tmp_path, script):
    def run(path):
        return bitjack("run", path, "--seconds", 1)

    (tmp_path / "photo.py").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert run(tmp_path / "photo.py").refused("not a text file")
    assert run(tmp_path / "missing\x1b.py").refused("there is no", "missing\\x1b.py")
    assert run(script("#" * 200_000, "huge.py")).refused("100,000 bytes")
    assert run(script("#" * 25_000, "large.py")).refused("chunks")
    (tmp_path / "empty.py").write_text("\n")
    assert run(tmp_path / "empty.py").refused("is empty")
    script("", "two/a.py")
    assert run(script("", "two/b.py").parent).refused("no main.py")


def test_a_folder_as_windows_leaves_it_runs_its_main(bitjack, script):
    script("print('wrong')", "project/other.py")
    main = script("import os\nprint(sorted(os.listdir()), 'card.png')", "project/Main.PY")
    for name in ("Thumbs.db", "Worksheet.docx"):
        main.with_name(name).write_bytes(bytes(200_000))
    main.with_name("card.png").write_bytes(b"wanted")
    outcome = bitjack("run", main.parent, "--seconds", 1)
    assert outcome.lines[0] == "['card.png', 'main.py', 'other.py'] card.png"
    main.with_name("results.csv").write_bytes(bytes(50_000))
    assert bitjack("run", main.parent, "--seconds", 1).refused("results.csv is the largest")


@pytest.mark.parametrize(("line", "code"), [("print(“hi”)", "U+201C"), ("x\xa0= 1", "U+00A0")])
def test_a_word_processors_characters_are_named(bitjack, script, line, code):
    path = script(f"print('“fine”')  # “fine”\n{line}")
    assert bitjack("run", path, "--seconds", 1).refused("line 3", code)


def test_programs_and_boards_keep_their_files_apart(bitjack, script):
    one, other = script(COUNTER, "one/main.py"), script(COUNTER, "other/main.py")
    assert bitjack("run", one, "--seconds", 1).lines[0] == "runs 0"
    assert bitjack("run", other, "--seconds", 1).lines[0] == "runs 0"
    lines = bitjack("run", one, "--seconds", 1, "--boards", 2).lines
    assert [line for line in lines if "runs" in line] == ["[1] runs 1", "[2] runs 0"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_serial_port_works_both_ways_with_no_terminal(script, engine):
    path = script("print('early')\nwhile True:\n    print(input().upper())")
    command = [*IN_A_NEW_PROCESS, "run", path, "--serial", "--engine", engine]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            name = re.fullmatch(r"bitjack: serial port: (\S+)\n", process.stderr.readline())[1]
            with serial.serial_for_url(name, 115200, timeout=60) as port:
                assert port.readline().endswith(b"early\r\n")
                port.write(b"hello\r")
                assert port.read_until(b"HELLO\r\n") == b"hello\r\nHELLO\r\n"
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.communicate() == ("early\nhello\nHELLO\n", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("importlib.metadata", ["--version"]),
        ("greenlet", ["play", "--keys", ""]),
        ("bitjack.play.runner", ["play", "--keys", ""]),
    ],
)
def test_ctrl_c_during_start_up_gives_no_traceback(module, words):
    launcher = f"""
import runpy, signal, sys
sys.addaudithook(
    lambda event, about: event == "import" and about[0] == {module!r} and signal.raise_signal(2)
)
runpy.run_module("bitjack", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", launcher, *words], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_signal_ends_the_run_and_is_not_the_programs_to_catch(script):
    path = script("while True:\n    try:\n        print(sum(range(9999)))\n    except: pass")
    command = [sys.executable, "-u", "-m", "bitjack", "run", path, "--seconds", "86400"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGTERM)
            assert process.communicate(timeout=60)[1] == b""
        finally:
            process.kill()
    assert process.returncode == 130


def test_the_oled_can_be_at_its_other_address(bitjack, script):
    path = script("from microbit import i2c\nprint(i2c.scan())")
    assert bitjack("run", path, "--seconds", 1, "--oled-address", "0x3D").lines[0] == "[61]"
