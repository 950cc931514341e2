"""Zips the packs, with bytecode for what the page imports. Compiling that would take it seconds.

It runs while the site is made, but under Pyodide, since bytecode suits one version of Python only.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# A .pyc header, after its magic number. The flag tells Python not to check the source (PEP 552).
UNCHECKED = b"\1" + bytes(11)


def write_zips(packs: Path, release: Path) -> None:
    for module in ("calls", "products", "usb"):
        import_module(f"{__package__}.{module}")
    import_module(f"{__package__}.boards").start([], [{}], True)
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    for pack in packs.iterdir():
        files = {}
        for path in filter(Path.is_file, pack.rglob("*")):
            name = str(path.relative_to(pack))
            files[name] = path.read_bytes()
            if str(path) in imported:
                files[cache_from_source(name)] = _bytecode(files[name], name)
        _write_zip(release / f"{pack.name}.zip", files)

    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in files if f"{library}/{name}" in imported]:
        files[name + "c"] = _bytecode(files.pop(name), f"{library}/{name}")
    _write_zip(release / "library.zip", files)


def _bytecode(source: bytes, name: str) -> bytes:
    return MAGIC_NUMBER + UNCHECKED + marshal.dumps(compile(source, name, "exec"))


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    """With no dates, so that the same source makes the same release."""
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
