"""The site's notices.txt: the licence of everything in it, taken from the packages themselves."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions, packages_distributions
from pathlib import Path
from zipfile import ZipFile

from bitjack.errors import UserError
from bitjack.site.toolchain import SOURCE

LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)
# These come with no text, so their licence is named instead.
ADDRESSES = {
    "pyodide": "MPL 2.0: https://www.mozilla.org/MPL/2.0/\nSource: https://github.com/pyodide/pyodide",
    "CPython": "PSF 2.0, and the licences of its libraries: https://docs.python.org/3/license.html",
    "Emscripten": "MIT or NCSA: https://github.com/emscripten-core/emscripten/blob/main/LICENSE",
    "micropython-microbit-fs": "MIT: https://github.com/carlosperate/python-microbit-fs",
    "microbit-stubs": "MIT: https://github.com/e-enes/microbit-stubs",
    "universal-hex": "MIT: https://github.com/carlosperate/python-universal-hex",
}
INSIDE_PYODIDE = ("CPython", "Emscripten")

Package = tuple[str, str, list[str]]  # its name, its version and its licence texts


def notices(
    python_packages: Iterable[str], npm_folders: Iterable[Path], numpy: Path, stubs: Path
) -> str:
    owners = packages_distributions()
    names = sorted({name for package in python_packages for name in owners[package]})
    installed = [*map(distribution, names), *distributions(path=[str(stubs)])]
    packages = [*map(_python, installed), _wheel(numpy), *map(_npm, npm_folders)]
    packages += [(name, "(in Pyodide)", []) for name in INSIDE_PYODIDE]
    return "\n\n".join([_own_text("NOTICE.md"), _own_text("LICENSE"), *map(_section, packages)])


def _section(package: Package) -> str:
    name, version, texts = package
    if not texts and name not in ADDRESSES:
        raise UserError(f"{name} has no licence file: add its licence's address to {__file__}")
    return "\n\n".join([f"==== {name} {version}", *(texts or [ADDRESSES[name]])])


def _python(found: Distribution) -> Package:
    files = [file for file in found.files or () if LICENCE_FILE.match(file.name)]
    return found.name, found.version, [file.read_text("utf-8") for file in files]


def _wheel(path: Path) -> Package:
    name, version, *_ = path.name.split("-")
    with ZipFile(path) as wheel:
        files = [file for file in wheel.infolist() if ".dist-info/licenses/" in file.filename]
        return name, version, [wheel.read(file).decode() for file in files if file.file_size]


def _npm(folder: Path) -> Package:
    about = json.loads((folder / "package.json").read_bytes())
    files = [path for path in sorted(folder.iterdir()) if LICENCE_FILE.match(path.name)]
    return about["name"], about["version"], [path.read_text("utf-8") for path in files]


def _own_text(name: str) -> str:
    checkout = SOURCE.parents[1]
    if checkout / "tools/web" == SOURCE:
        return (checkout / name).read_text("utf-8")
    return distribution("bitjack").read_text(f"licenses/{name}") or ""
