import pytest


@pytest.fixture
def script(tmp_path):
    """Writes a micro:bit program, and returns its path."""

    def write(source, name="program.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("from microbit import *\n" + source, encoding="utf-8")
        return path

    return write


@pytest.fixture
def echo(script):
    """A program that asks, and then prints which buttons were pressed."""
    return script(
        """
count = 0
while True:
    print("ask what=key")
    a = b = False
    while not (a or b) or button_a.is_pressed() or button_b.is_pressed():
        a = a or button_a.is_pressed()
        b = b or button_b.is_pressed()
        sleep(5)
    count += 1
    print("got", count, "A" * a + "B" * b)
""",
        "echo.py",
    )
