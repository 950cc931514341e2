"""Keep the results of the build's slow stages on disk.

An entry's name is a hash of the build's own source, the stage and all of its arguments, so an entry
is never out of date. It holds compressed JSON, never code for this computer. If anything at all is
wrong with the entry or the folder, the stage just runs.
"""

import dataclasses
import hashlib
import json
import os
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from types import UnionType
from typing import Any, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

from host_sim import intel_hex

FOLDER_VARIABLE = "BITJACK_CACHE_DIR"
MOST_BYTES = 64_000_000  # some fifty builds
LARGEST_ENTRY = 8_000_000  # once unpacked; a universal hex is under 2 MB
MOST_IN_MEMORY = 48
LIBRARIES = ("intelhex", "micropython-microbit-fs", "python-minifier", "universal-hex")

_ENTRY = re.compile(r"[0-9a-f]{40}\.\w+")  # or the draft of one. No other file is ever deleted.
_in_memory: dict[str, Any] = {}

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _fingerprint() -> str:
    sources = [*sorted(Path(__file__).parent.rglob("*.py")), Path(intel_hex.__file__)]
    parts = [sys.version, *(hashlib.sha256(path.read_bytes()).hexdigest() for path in sources)]
    for library in LIBRARIES:
        with suppress(PackageNotFoundError):
            parts.append(version(library))
    return " ".join(parts)


FINGERPRINT = _fingerprint()  # taken now, since an edit from now on does not change what runs


def cached(stage: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function that depends on its arguments alone. Callers must not change its result.

    Arguments and results are made of dataclasses, dicts, lists, tuples, sets, ranges and scalars.
    """

    @wraps(stage)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        call = [FINGERPRINT, stage.__module__, stage.__name__, _plain(args), _plain(kwargs)]
        key = hashlib.sha256(json.dumps(call).encode()).hexdigest()[:40]
        result: Result | None = _in_memory.pop(key, None)
        if result is None:
            result = _read(key, _hints(stage)["return"])
        if result is None:
            result = stage(*args, **kwargs)
            _write(key, result)
        _in_memory[key] = result
        for oldest in list(_in_memory)[:-MOST_IN_MEMORY]:
            _in_memory.pop(oldest, None)
        return result

    return run


def folder() -> Path | None:
    if sys.platform == "emscripten":  # a web page's files last no longer than its memory
        return None
    import platformdirs

    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("bitjack")) / "build"


def _read(key: str, kind: Any) -> Any:
    with suppress(Exception):  # the file may hold anything
        if (home := folder()) and (path := home / f"{key}.z").is_file():
            with path.open("rb") as file:
                unpacker = zlib.decompressobj()
                text = unpacker.decompress(file.read(LARGEST_ENTRY), LARGEST_ENTRY)
            name, value = json.loads(text)
            if unpacker.eof and name == key:  # only at the end does zlib test its checksum
                with suppress(OSError):
                    os.utime(path)
                return _restored(value, kind)
    return None


def _write(key: str, result: object) -> None:
    if not (home := folder()):
        return
    data = zlib.compress(json.dumps([key, _plain(result)]).encode(), 1)
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_room(home, len(data))
        draft = home / f"{key}.{os.urandom(8).hex()}"
        draft.write_bytes(data)
        draft.replace(home / f"{key}.z")  # so another build sees all of it or none


def _make_room(home: Path, total: int) -> None:
    """Delete the entries that have gone unused for longest."""
    entries = []
    for entry in os.scandir(home):
        with suppress(FileNotFoundError):  # another build has just deleted it
            if _ENTRY.fullmatch(entry.name) and entry.is_file():
                entries.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES:
            Path(path).unlink(missing_ok=True)


_hints = cache(get_type_hints)


def _plain(value: Any) -> Any:
    """The value in the terms that JSON has."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (bytes, bytearray)):
        return value.decode("latin-1")
    if isinstance(value, range):
        return [value.start, value.stop, value.step]
    if isinstance(value, (set, frozenset)):
        return sorted(map(_plain, value))
    if dataclasses.is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    return [_plain(part) for part in (value.items() if hasattr(value, "items") else value)]


def _restored(data: Any, kind: Any) -> Any:
    """Undo `_plain`. The stage's annotation says what to make, so the file cannot."""
    outer, inner = get_origin(kind) or kind, get_args(kind)
    if outer in (str, int, bool, float):
        return outer(data)
    if outer is bytes:
        return data.encode("latin-1")
    if outer is range:
        return range(*data)
    if outer is UnionType:  # with None
        return None if data is None else _restored(data, inner[0])
    if outer is dict:
        return {_restored(key, inner[0]): _restored(value, inner[1]) for key, value in data}
    if outer in (list, set, frozenset) or ... in inner:
        return outer(_restored(part, inner[0]) for part in data)
    kinds = inner if outer is tuple else _hints(outer).values()
    parts = [_restored(part, its_kind) for part, its_kind in zip(data, kinds, strict=True)]
    return tuple(parts) if outer is tuple else outer(*parts)
