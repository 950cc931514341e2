"""Install bitjack in a clean environment, away from the checkout, and use it as a user would.

    python .ci/check_wheel.py          # from a wheel
    python .ci/check_wheel.py --git    # from this repository's last commit

It checks whichever Python runs it, and needs nothing installed but pip and Node.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = {"bitjack", "host_sim"}
NOT_INSTALLED = ("tools", "firmware", "microbit", "main", "unicorn", "numba", "matplotlib")
A_BLACKJACK = ("--stack", "AH 9S KC 5D", "--keys", "B")


class Sandbox:
    """A new virtual environment, and an empty folder to work in."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        venv.create(folder / "env", with_pip=True)
        self.programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        self.env["XDG_DATA_HOME"] = str(folder / "data")
        self.env["XDG_CACHE_HOME"] = str(folder / "cache")

    def run(self, program: str, *words: str | Path, status: int = 0, says: str = "") -> str:
        print("$", program, *words, flush=True)
        done = subprocess.run(
            [self.programs / program, *words],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        output = done.stdout + done.stderr
        expect(done.returncode == status, f"status {done.returncode}, not {status}:\n{output}")
        expect(says in output, f"expected {says!r} in:\n{output}")
        return done.stdout

    def pip(self, *words: str | Path) -> None:
        self.run("python", "-m", "pip", "--disable-pip-version-check", *words)


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"check_wheel: {otherwise}")


def build_wheel(sandbox: Sandbox) -> Path:
    sandbox.pip("wheel", "--no-deps", "--wheel-dir", "dist", CHECKOUT)
    [wheel] = sandbox.folder.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    expect(top == PACKAGES, f"the wheel's top level is {sorted(top)}")
    expect(not any("node_modules" in name for name in archive.namelist()), "it has node_modules")
    return wheel


def check_names(sandbox: Sandbox) -> None:
    code = f"from importlib.util import find_spec; print(*filter(find_spec, {NOT_INSTALLED}))"
    found = sandbox.run("python", "-c", code).strip()
    expect(not found, f"these should not be importable: {found}")


def check_commands(sandbox: Sandbox) -> None:
    folder = sandbox.folder
    log = sandbox.run("bitjack", "play", *A_BLACKJACK, says="result round=1 net=15 bank=515")
    (folder / "game.log").write_text(log)
    sandbox.run("bitjack", "replay", "game.log", says="Every round agrees")
    sandbox.run("bitjack", "play", "--game", "deck-demo", "--keys", "")
    sandbox.run("bitjack", "build", "-o", "game.hex")
    (folder / "drive").mkdir()
    sandbox.run("bitjack", "flash", "--drive", "drive", says="Written but unconfirmed")
    flashed, built = folder / "drive/bitjack.hex", folder / "game.hex"
    expect(flashed.read_bytes() == built.read_bytes(), "flash and build made different hexes")
    sandbox.run("bitjack", "monitor", "--port", "nowhere", status=1, says="there is no port")


def check_site(sandbox: Sandbox) -> None:
    sandbox.run("bitjack", "site", "site", says="Wrote the site")
    [release] = sandbox.folder.glob("site/release-*/")
    built = (sandbox.folder / "game.hex").read_bytes()
    expect((release / "bitjack.hex").read_bytes() == built, "site and build made different hexes")
    expect("Nordic" in (release / "notices.txt").read_text("utf-8"), "the site lacks NOTICE.md")
    expect("marble.py" in (release / "sources.json").read_text(), "the site lacks its examples")


def check_missing_extras(sandbox: Sandbox) -> None:
    sandbox.run("bitjack", "play", "--engine", "v1", *A_BLACKJACK, status=1, says="[emulator]")
    sandbox.run("bitjack", "lab", "sim", "--rounds", "1000", says="[lab]")
    sandbox.run("bitjack", "replay", "game.log", "--plot", "bank.png", status=1, says="[lab]")


def main() -> None:
    parser = argparse.ArgumentParser(description="Check that bitjack works once installed.")
    parser.add_argument("--git", action="store_true", help="install from a git URL, not a wheel")
    from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory(prefix="bitjack install ") as folder:
        sandbox = Sandbox(Path(folder))
        source = f"git+{CHECKOUT.as_uri()}" if from_git else build_wheel(sandbox)
        sandbox.pip("install", "--no-compile", "-c", CHECKOUT / "constraints.txt", source)
        check_names(sandbox)
        check_commands(sandbox)
        check_site(sandbox)
        check_missing_extras(sandbox)
    print(f"bitjack works when installed on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
