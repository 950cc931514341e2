"""Find a micro:bit's serial port and open it, or say plainly why that cannot be done."""

import errno
import os
import time
from dataclasses import dataclass
from zlib import crc32

import serial
from serial.tools.list_ports_common import ListPortInfo

from bitjack.errors import UserError

USB_ID = (0x0D28, 0x0204)  # every DAPLink board has this one, not micro:bits alone
BAUD = 115200
READ_TIMEOUT_S = 0.1
OPEN_TIMEOUT_S = 3.0  # ModemManager holds a new port for a moment, and udev sets its group late

# By the first four characters of the USB serial number, which is also the drive's Unique ID.
MODELS = {
    "9900": "V1.3",
    "9901": "V1.5",
    "9903": "V2",
    "9904": "V2",
    "9905": "V2.2",
    "9906": "V2.2",
}


@dataclass(frozen=True)
class Port:
    device: str
    board_id: str = ""  # empty unless it is a micro:bit's; Windows can report a wrong one


def board_name(board_id: str) -> str:
    """A short name that stays with a board. The ids are long, and share most of their digits."""
    return f"board-{crc32(board_id.encode()) % 0x100_0000:06x}"


class PortError(UserError):
    """A port that cannot be opened."""

    def __init__(self, message: str, may_pass: bool = False) -> None:
        super().__init__(message)
        self.may_pass = may_pass


class _Serial(serial.Serial):
    def _reset_input_buffer(self) -> None:
        """pyserial would empty the port as it opens, and lose a boot line that is waiting."""


def comports() -> list[ListPortInfo]:
    from serial.tools import list_ports  # not at the top, as Wine lacks a call that it looks up

    return list(list_ports.comports())


def find_ports() -> list[Port]:
    """The ports with a micro:bit's USB id. Those that are surely micro:bits come first."""
    ports = []
    for found in comports():
        if (found.vid, found.pid) == USB_ID:
            number = (found.serial_number or "").lower()
            ports.append(Port(found.device, number if number[:4] in MODELS else ""))
    return sorted(ports, key=lambda port: (not port.board_id, port.device))


def open_port(device: str, timeout_s: float = OPEN_TIMEOUT_S) -> serial.Serial:
    """Open `device` for this program alone. Opening sends the board nothing."""
    deadline = time.monotonic() + timeout_s
    while True:
        try:
            return _open(device)
        except (OSError, ValueError) as error:
            failure = explain(device, error)
        if not failure.may_pass or time.monotonic() >= deadline:
            raise failure
        time.sleep(0.1)


def _open(device: str) -> serial.Serial:
    if device.startswith("socket://"):  # what `play --serial` offers on Windows
        return serial.serial_for_url(device, timeout=READ_TIMEOUT_S)
    return _Serial(device, BAUD, timeout=READ_TIMEOUT_S, write_timeout=2, exclusive=True)


def explain(device: str, error: Exception) -> PortError:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives only text, and a busy port is one to which access is denied.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        cure = "close the other monitor, editor or browser tab that is using it"
        return PortError(f"{device} is busy: {cure}", may_pass=True)
    if code in (errno.EACCES, errno.EPERM):
        cure = f"run sudo usermod -aG {_group_of(device)} $USER, then log out and in"
        return PortError(f"no permission to open {device}: {cure}", may_pass=True)
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return PortError(f"there is no port {device}: check the name, and that it is plugged in")
    return PortError(f"{device} is not a working serial port: give one like /dev/ttyACM0 or COM3")


def _group_of(device: str) -> str:
    """The group that may use a port: dialout on most systems, uucp on Arch."""
    try:
        import grp  # POSIX only

        group = grp.getgrgid(os.stat(device).st_gid).gr_name
    except (ImportError, KeyError, OSError):
        return "dialout"
    return "dialout" if group == "root" else group
