import errno
import threading
from types import SimpleNamespace

import pytest
import serial

from bitjack.board import ports
from bitjack.board.monitor.connection import choose_port
from bitjack.board.ports import Port, PortError, explain, open_port
from bitjack.errors import UserError
from support.usb import V1_ID, V2_ID, Pty


def test_ports_are_found_by_usb_id(monkeypatch):
    listing = [
        ("COM1", None, None, None),
        ("COM3", 0x0D28, 0x0204, "6"),  # Windows can get the serial number wrong
        ("COM4", 0x2341, 0x0043, V1_ID),
        ("COM7", 0x0D28, 0x0204, V2_ID.upper()),
    ]
    found = [SimpleNamespace(device=d, vid=v, pid=p, serial_number=n) for d, v, p, n in listing]
    monkeypatch.setattr(ports, "comports", lambda: found)
    assert ports.find_ports() == [Port("COM7", V2_ID), Port("COM3")]


def test_choosing_a_port():
    assert choose_port([Port("COM3")]) == Port("COM3")
    assert choose_port([Port("COM7", V2_ID), Port("COM3")]).device == "COM7"
    with pytest.raises(UserError, match="no micro:bit serial port.*--port"):
        choose_port([])
    with pytest.raises(UserError, match="2 micro:bits.*COM7, COM8"):
        choose_port([Port("COM7", V2_ID), Port("COM8", V1_ID)])


def test_a_port_that_stays_busy():
    with Pty() as pty, open_port(pty.device), pytest.raises(PortError, match="is busy: close"):
        open_port(pty.device, timeout_s=0.2)


def test_a_port_that_is_busy_for_a_moment():
    with Pty() as pty:
        threading.Timer(0.3, open_port(pty.device).close).start()
        with open_port(pty.device, timeout_s=30) as link:
            assert link.baudrate == 115200


def test_what_is_not_a_port(tmp_path):
    with pytest.raises(PortError, match="there is no port"):
        open_port(str(tmp_path / "ttyACM0"))
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(PortError, match="not a working serial port"):
        open_port(str(tmp_path / "notes.txt"))
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ((errno.EACCES, "could not open port"), "no permission.*usermod -aG dialout"),
        ((errno.EBUSY, "could not open port"), "is busy"),
        (("could not open port 'COM3': PermissionError(13, 'Access is denied.')",), "is busy"),
        (("could not open port 'COM3': FileNotFoundError(2, 'not found')",), "there is no port"),
    ],
)
def test_each_systems_errors_are_told_apart(tmp_path, details, words):
    with pytest.raises(PortError, match=words):
        raise explain(str(tmp_path / "port"), serial.SerialException(*details))
