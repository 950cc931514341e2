"""Tells the files that a program has written from those that came with it."""

from collections.abc import Mapping
from zlib import crc32

# A file among the saves. For each data file that the program has overwritten, it holds a checksum
# of the original, so that we can tell when the user has edited that.
ORIGINS = ".bitjack-origins"


class KeptFiles:
    """A file that came with the program keeps the board's changes until the original changes."""

    def __init__(self, originals: Mapping[str, bytes], saved: Mapping[str, bytes]) -> None:
        self._originals = originals
        self._flashed: set[str] = set()
        known = saved.get(ORIGINS, b"").split()
        self.to_restore = {
            name: data
            for name, data in saved.items()
            if name != ORIGINS and (name not in originals or self._origin(name) in known)
        }

    def note_flashed(self, files: Mapping[str, bytes]) -> None:
        """Whatever else is on the board before it runs, such as a built game, is never kept."""
        added = {name for name, data in files.items() if self.to_restore.get(name) != data}
        self._flashed = added - self._originals.keys()

    def among(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        kept = {
            name: data
            for name, data in files.items()
            if name not in self._flashed and self._originals.get(name) != data
        }
        origins = [self._origin(name) for name in sorted(kept) if name in self._originals]
        return kept | {ORIGINS: b"\n".join(origins)} if origins else kept

    def _origin(self, name: str) -> bytes:
        return b"%08x%08x" % (crc32(name.encode(errors="replace")), crc32(self._originals[name]))
