"""Fetches what the page is made with, once, and runs Node."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from bitjack.errors import UserError

_INSTALLED = Path(__file__).parents[1] / "web_files"
SOURCE = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "web"

OLDEST_NODE = 20
# The platform and the Python must be those of the Pyodide in package.json.
NUMPY = "numpy==2.6.0rc1"
NUMPY_OPTIONS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
STUBS = "microbit-stubs==0.2.0"
_PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


class Toolchain:
    def __init__(self) -> None:
        self._node, self._npm = _find("node"), _find("npm")
        version = _run("Node", [self._node, "--version"], SOURCE).strip()
        if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
            raise UserError(f"Node is {version}: install {OLDEST_NODE} or later, from nodejs.org")
        self.folder = SOURCE
        if SOURCE == _INSTALLED:  # an installed package's folder is not ours to write in
            self.folder = user_cache_path("bitjack", appauthor=False) / "web"
            shutil.copytree(SOURCE, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.packages = self.folder / "node_modules"

    def install(self) -> None:
        lock = (self.folder / "package-lock.json").read_bytes()
        installed = self.packages / ".installed-lock.json"
        if not installed.is_file() or installed.read_bytes() != lock:
            linters = "--omit=dev" if SOURCE == _INSTALLED else "--include=dev"
            _run("npm ci", [self._npm, "ci", linters], self.folder)
            installed.write_bytes(lock)

    def numpy_wheel(self) -> Path:
        """NumPy as built for Pyodide, which the npm package lacks."""
        folder = self.packages / ".cache" / NUMPY_SHA256[:16]
        if not any(folder.glob("*.whl")):
            options = ["--no-deps", "--only-binary=:all:", *NUMPY_OPTIONS, "--dest", str(folder)]
            _run(f"pip download {NUMPY}", [*_PIP, "download", *options, NUMPY], self.folder)
        [wheel] = folder.glob("*.whl")
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
            wheel.unlink()
            raise UserError(f"{wheel.name} is not the file that was expected: try again")
        return wheel

    def stubs(self) -> Path:
        """microbit-stubs, for the editor's help. Installed, it would hide modules such as `log`."""
        folder = self.packages / ".cache" / STUBS.replace("==", "-")
        if not folder.is_dir():
            options = ["install", "--no-deps", "--target", str(folder), STUBS]
            _run(f"pip install {STUBS}", [*_PIP, *options], self.folder)
        return folder

    def run(self, script: str, *arguments: Path) -> str:
        return _run(script, [self._node, f"scripts/{script}", *map(str, arguments)], self.folder)


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise UserError(f"making the site needs {program}: install Node.js, from nodejs.org")


def _run(name: str, command: list[str], folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = [line.strip() for line in (done.stderr or done.stdout).splitlines()]
        reasons = [line for line in lines if "error" in line.lower()] or lines
        raise UserError(f"{name} failed: {'; '.join(reasons[:3])[:400]}")
    return done.stdout
