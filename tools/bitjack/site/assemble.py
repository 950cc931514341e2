"""Writes the site. All but three of its files are in a folder named after their contents.

So a browser can never mix two releases, whatever it has cached.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bitjack.build import build
from bitjack.errors import UserError
from bitjack.files import check_writable, write_safely
from bitjack.site import catalogue, packs
from bitjack.site.guides import write_guides
from bitjack.site.notices import notices
from bitjack.site.toolchain import Toolchain
from bitjack.source.settings import Settings

RELEASE = re.compile(r"release-[0-9a-f]{12}")
PAGE, SERVICE_WORKER, RELEASE_CHECK = "index.html", "service-worker.js", "release-check.js"


def write_site(folder: Path, say: Callable[[str], None] = lambda doing: None) -> None:
    _check_folder(folder)
    tools = Toolchain()
    folder.mkdir(parents=True, exist_ok=True)
    check_writable(folder / PAGE)
    with TemporaryDirectory(prefix="bitjack-site-") as name:
        work = Path(name)
        release = work / "release"
        release.mkdir()
        say("Fetching the page's packages, if they are not here yet")
        tools.install()
        say("Building the hex")
        (release / "bitjack.hex").write_bytes(build(Settings()).hex.encode())
        say("Packing Python")
        packs.gather(work / "packs", tools.numpy_wheel())
        tools.run("pack-python.mjs", work / "packs", release)
        say("Bundling the page")
        _write_texts(release, work / "site.json", tools.stubs())
        bundled = tools.run("bundle.mjs", work / "site.json", release).split()
        folders = [tools.folder / name for name in bundled]
        text = notices(packs.others_packages(), folders, tools.numpy_wheel(), tools.stubs())
        (release / "notices.txt").write_bytes(text.encode("utf-8-sig"))
        publish(release, folder)


def publish(release: Path, folder: Path) -> None:
    """Put a release's files in place of those of any earlier one."""
    digest = hashlib.sha256()
    for path in sorted(release.iterdir()):
        digest.update(path.name.encode() + path.read_bytes())
    name = f"release-{digest.hexdigest()[:12]}"
    ignore = shutil.ignore_patterns(PAGE, SERVICE_WORKER, RELEASE_CHECK)
    shutil.copytree(
        release, folder / name, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    files = [f"{name}/{path.name}" for path in sorted((folder / name).iterdir())]
    listing = f"const RELEASE = {json.dumps({'name': name, 'files': files})};\n".encode()
    page = (release / PAGE).read_bytes().replace(b'"release/', f'"{name}/'.encode())
    write_safely(folder / RELEASE_CHECK, (release / RELEASE_CHECK).read_bytes())
    write_safely(folder / PAGE, page)
    write_safely(folder / SERVICE_WORKER, listing + (release / SERVICE_WORKER).read_bytes())
    for earlier in _releases(folder):
        if earlier.name != name:
            shutil.rmtree(earlier)


def _releases(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if RELEASE.fullmatch(path.name)]


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: name a folder")
    if folder.is_dir() and any(folder.glob("[!.]*")) and not _releases(folder):
        raise UserError(f"{folder} holds other files: name a new or empty folder")


def _write_texts(release: Path, facts: Path, stubs: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in release.iterdir()}
    known = catalogue.facts() | {"sizes": sizes, "packs": packs.pack_of_package()}
    facts.write_bytes(json.dumps(known).encode())
    (release / "sources.json").write_bytes(json.dumps(catalogue.sources(stubs)).encode())
    write_guides(release)
