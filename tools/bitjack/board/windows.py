"""What only Windows can say about a drive letter. Elsewhere these do nothing."""

import ctypes
import sys

REMOVABLE, FIXED = 2, 3  # a micro:bit is sometimes reported as fixed
FAIL_QUIETLY = 1


def silence_pop_ups() -> None:
    """Or looking at an empty card reader asks the user to insert a disk."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetErrorMode(kernel.GetErrorMode() | FAIL_QUIETLY)


def may_be_usb(root: str) -> bool:
    """A network drive that is offline would keep us waiting."""
    if sys.platform == "win32":
        return ctypes.windll.kernel32.GetDriveTypeW(root) in (REMOVABLE, FIXED)
    return True


def volume_label(root: str) -> str:
    name = ctypes.create_unicode_buffer(261)
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.GetVolumeInformationW(root, name, len(name), None, None, None, None, 0)
    return name.value
