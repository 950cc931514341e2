"""Gathers the Python that the page runs. Each pack is fetched when it is first imported."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from bitjack.source.loader import FIRMWARE

OURS = ("bitjack", "host_sim")
PACKS = {
    # bs4 only decodes text here, so it does without soupsieve, which is slow to import.
    "play": (*OURS, "platformdirs", "bs4", "typing_extensions"),
    "build": (
        "python_minifier",
        "micropython_microbit_fs",
        "packaging",
        "universal_hex",
        "intelhex",
    ),
}
_LEFT_OUT = shutil.ignore_patterns("__pycache__", ".*", "board_files", "web_files", "docs")
_NOT_FOR_A_PAGE = ("host_sim/terminal", "bitjack/commands", "bitjack/board/monitor")
_FOR_NUMPYS_DEVELOPERS = re.compile(r"/tests/|/f2py/|\.(pyi|pxd|h|a)$")


def gather(folder: Path, numpy_wheel: Path) -> None:
    """Lay each pack out in a folder of its own, as a wheel would install it."""
    for pack, packages in PACKS.items():
        for package in packages:
            spec = find_spec(package)
            assert spec and spec.origin
            if spec.submodule_search_locations:
                _copy(Path(spec.origin).parent, folder / pack / package)
            else:
                shutil.copyfile(spec.origin, folder / pack / f"{package}.py")
    for name in _NOT_FOR_A_PAGE:
        shutil.rmtree(folder / "play" / name)
    _copy(FIRMWARE, folder / "play/bitjack/board_files")
    (folder / "play/bitjack/site/page/greenlet.py").rename(folder / "play/greenlet.py")
    with ZipFile(numpy_wheel) as wheel:
        names = [name for name in wheel.namelist() if not _FOR_NUMPYS_DEVELOPERS.search(name)]
        wheel.extractall(folder / "numpy", names)


def pack_of_package() -> dict[str, str]:
    return {name: pack for pack, names in PACKS.items() for name in names} | {"numpy": "numpy"}


def others_packages() -> list[str]:
    return [name for names in PACKS.values() for name in names if name not in OURS]


def _copy(source: Path, target: Path) -> None:
    shutil.copytree(source, target, ignore=_LEFT_OUT, copy_function=shutil.copyfile)
