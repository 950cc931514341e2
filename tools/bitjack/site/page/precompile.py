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
# Parts of the standard library that nothing on the page could use. They would delay the first bet.
UNUSED = """_pyrepl bdb doctest ftplib imaplib mailbox optparse pdb pickletools poplib pydoc smtplib
    unittest wsgiref xmlrpc"""
# What the page imports once it has each pack.
MODULES = {
    "play": (".calls", ".boards"),
    "build": (".products", ".usb", "bitjack.build.product"),
    "numpy": (".lab",),
}


def write_zips(packs: Path, release: Path) -> None:
    homes = _import_everything()
    zips: dict[str, dict[str, bytes]] = {pack.name: {} for pack in packs.iterdir()}
    for path in filter(Path.is_file, packs.rglob("*")):
        pack, _, name = str(path.relative_to(packs)).partition("/")
        source = zips[pack][name] = path.read_bytes()
        if path.suffix == ".py" and (home := homes.get(str(path))):
            zips[home][cache_from_source(name)] = _bytecode(source, name, optimize=0)

    library = next(path for path in sys.path if path.endswith(".zip"))
    files = zips["library"] = {}
    with ZipFile(library) as archive:
        for name in archive.namelist():
            if f"{library}/{name}" in homes:  # with no docstrings, which are a quarter of it
                files[name + "c"] = _bytecode(archive.read(name), f"{library}/{name}", optimize=2)
            elif name.partition("/")[0].removesuffix(".py") not in UNUSED.split():
                files[name] = archive.read(name)
    for pack, files in zips.items():
        _write_zip(release / f"{pack}.zip", files)


def _import_everything() -> dict[str, str]:
    """For each file that the page imports, the first pack that needs it."""
    homes: dict[str, str] = {}
    for pack, modules in MODULES.items():
        for module in modules:
            import_module(module, __package__)
        if pack == "play":  # starting a board imports the shim
            import_module(".boards", __package__).start([], [{}], True)
        files = (getattr(module, "__file__", "") for module in list(sys.modules.values()))
        homes = dict.fromkeys(files, pack) | homes
    return homes


def _bytecode(source: bytes, name: str, optimize: int) -> bytes:
    code = compile(source, name, "exec", optimize=optimize)
    return MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    """With no dates, so that the same source makes the same release."""
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
