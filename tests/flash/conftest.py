from contextlib import ExitStack

import pytest

from bitjack.commands import flash as command
from support.usb import FakeDrive, computer_in


@pytest.fixture
def flash(tmp_path, monkeypatch, bitjack):
    monkeypatch.chdir(tmp_path)

    def run(*options, **computer):
        monkeypatch.setattr(command, "this_computer", lambda: computer_in(tmp_path, **computer))
        return bitjack("flash", *options)

    return run


@pytest.fixture
def plug_in():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def drive(tmp_path, plug_in):
    return plug_in(FakeDrive(tmp_path / "media/MICROBIT"))
