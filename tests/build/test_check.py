"""`bitjack build --check` fails for a hex that would not run."""

import pytest

from host_sim.tracebacks import CrashWatch

ON_B = """from microbit import *
while not button_b.was_pressed():
    sleep(20)
print([][1])
"""


@pytest.fixture
def build_own(bitjack, own, tmp_path):
    return lambda source, *options: bitjack(
        "build", "--game", own(source).game, "-o", tmp_path / "out.hex", *options
    )


@pytest.mark.slow
def test_it_is_suggested_and_tries_every_board_and_display(build_own):
    assert "--check" in build_own("print(1)").lines[-1]
    checked = build_own("print(1)", "--check")
    assert checked.status == 0
    assert len({line for line in checked.lines if line.startswith("It runs on")}) == 4
    assert "--check" not in checked.lines[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "source, causes",
    [
        (ON_B, ["V1 with an OLED", "IndexError", "mine.py, line 4"]),
        ("from microbit import *\ni2c.write(60, b'\\0')", ["V1 without an OLED", "OSError"]),
        (
            "import draw\ndraw.connect(6)\ndraw.cards(2, [None])",
            ["kit/draw.py", "which of your lines"],
        ),
        ("print(len(bytearray(20000)))", ["V1", "MemoryError"]),
        ("from microbit import *\npanic(7)", ["V1"]),
    ],
)
def test_a_crash_fails_the_build(build_own, tmp_path, source, causes):
    outcome = build_own(source, "--check")
    assert outcome.status == 1
    assert all(cause in outcome.err for cause in causes), outcome.err
    assert not (tmp_path / "out.hex").exists()


def test_running_out_of_memory_is_a_crash_even_with_no_traceback():
    watch = CrashWatch()
    watch.read("MemoryError: memory allocation failed, allocating 584 bytes")
    assert watch.crash.text.startswith("MemoryError")
