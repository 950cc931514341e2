from typing import NamedTuple

import pytest

from bitjack.cli import main


class Outcome(NamedTuple):
    status: int
    lines: list[str]
    error: str

    def refused(self, *words):
        """Whether it failed with a single line that has all these words in it."""
        one_line = self.error.count("\n") == 1 and self.error.startswith("bitjack: ")
        return self.status != 0 and one_line and all(word in self.error for word in words)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty stand-in for the user's own folders."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def bitjack(capsys):
    def command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        return Outcome(status, printed.out.splitlines(), printed.err)

    return command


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
