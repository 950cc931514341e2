import sys
import time
from contextlib import closing

import pytest
import serial

from host_sim import port as ports
from host_sim.devices import SerialLink

KINDS = [ports.LocalSocket] + [ports.PseudoTerminal] * (sys.platform != "win32")


@pytest.fixture(params=KINDS)
def wired(request, monkeypatch):
    monkeypatch.setattr(ports, "SETTLE_S", 0)
    link = SerialLink()
    with closing(request.param(link)) as port:
        yield link, port


def pump_until(port, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        port.pump()


def test_every_byte_passes_unchanged_and_a_second_reader_may_follow(wired):
    link, port = wired
    everything = bytes(range(256))
    for _ in range(2):
        link.emit(everything)  # before anybody is listening
        port.pump()
        with serial.serial_for_url(port.name, timeout=30) as reader:
            reader.write(everything)
            pump_until(port, lambda: port.ready and len(link.incoming) == 256)
            port.pump()
            assert reader.read(256) == everything
        assert bytes(link.incoming) == everything
        link.incoming.clear()
        pump_until(port, lambda: not port.ready)


def test_a_reader_who_never_reads_does_not_stop_the_board(wired):
    link, port = wired
    with serial.serial_for_url(port.name, timeout=30) as reader:
        pump_until(port, lambda: port.ready)
        for _ in range(200):
            link.emit(bytes(50_000))
            port.pump()
        reader.write(b"!")
        pump_until(port, lambda: link.incoming)
    assert bytes(link.incoming) == b"!"
