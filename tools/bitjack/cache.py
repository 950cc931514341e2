"""Keep the results of slow functions between runs, with diskcache.

An entry's key is a hash of the function's arguments and of the code behind it, so an entry is never
out of date. If anything is wrong with the entry or the folder, the function just runs.
"""

import hashlib
import json
import os
import pickle
import shutil
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import host_sim

FOLDER_VARIABLE = "BITJACK_CACHE_DIR"
MOST_BYTES = 64_000_000  # some fifty builds
MOST_IN_MEMORY = 48
MOST_CODE_FOLDERS = 4  # so that an edit can be undone without compiling again
LIBRARIES = ("intelhex", "micropython-microbit-fs", "python-minifier", "universal-hex")
PACKAGE = Path(__file__).parent
ON_A_PAGE = sys.platform == "emscripten"  # which has no disk and no sqlite3

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_in_memory: dict[str, Any] = {}


def folder() -> Path:
    import platformdirs

    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("bitjack"))


@cache
def fingerprint(*sources: Path) -> str:
    """Changes whenever one of these Python files does, or one in these folders."""
    digest = hashlib.sha256()
    for source in sources:
        for path in sorted(source.rglob("*.py")) or [source]:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def code_folder(parent: Path, sources: str) -> Path:
    """Where numba keeps the code for one `fingerprint`. The longest unused of its kind go."""
    ours = parent / f"bitjack-lab-{sources}"
    with suppress(OSError):
        ours.mkdir(parents=True, exist_ok=True)
        os.utime(ours)
        folders = sorted(parent.glob("bitjack-lab-" + "[0-9a-f]" * 16), key=os.path.getmtime)
        for old in folders[:-MOST_CODE_FOLDERS]:
            shutil.rmtree(old, ignore_errors=True)
    return ours


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function that depends only on its arguments and its own job's folder, such as build/.

    Pass it the `fingerprint` of anything else that it reads. Callers must not change its result.
    """
    # Taken at import, because an edit made after that does not change the code that runs.
    code = "" if ON_A_PAGE else _code_behind(function.__module__)

    @wraps(function)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        name = [function.__module__, function.__name__]
        call = json.dumps([code, _versions(), name, args, kwargs], default=_json)
        key = hashlib.sha256(call.encode()).hexdigest()
        result: Result | None = _in_memory.pop(key, None)
        if result is None:
            result = _read(key)
        if result is None:
            result = function(*args, **kwargs)
            _write(key, result)
        _in_memory[key] = result
        for oldest in list(_in_memory)[:-MOST_IN_MEMORY]:
            _in_memory.pop(oldest, None)
        return result

    return run


@cache
def _code_behind(module: str) -> str:
    job = PACKAGE / module.removeprefix("bitjack.").partition(".")[0]
    hex_reader = Path(host_sim.__file__).with_name("intel_hex.py")
    return fingerprint(job if job.is_dir() else PACKAGE, PACKAGE / "source", hex_reader)


@cache
def _versions() -> list[str]:
    from importlib.metadata import version  # slow to load

    return [] if ON_A_PAGE else [sys.version, *map(version, LIBRARIES)]


def _json(value: Any) -> Any:
    """Equal arguments must make equal keys, which pickling them would not."""
    if isinstance(value, (bytes, bytearray)):
        return value.hex()
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    return repr(value) if isinstance(value, (range, Path)) else vars(value)


@cache
def _disk(parent: Path) -> Any:
    """Setting one up is slow. It opens its database again for each `with`."""
    from diskcache import Cache

    home = parent / "results"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Cache(home, timeout=2, size_limit=MOST_BYTES, eviction_policy="least-recently-used")


def _read(key: str) -> Any:
    if not ON_A_PAGE:
        with suppress(Exception), _disk(folder()) as disk:
            return pickle.loads(zlib.decompress(disk[key]))  # zlib's checksum catches any damage
    return None


def _write(key: str, result: object) -> None:
    if not ON_A_PAGE:
        with suppress(Exception), _disk(folder()) as disk:
            disk[key] = zlib.compress(pickle.dumps(result), 1)
