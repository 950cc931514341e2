"""The `log` module."""

import re

from host_sim.devices import DataLog
from host_sim.shim.clock import Clock
from host_sim.shim.console import Console
from host_sim.shim.language.errors import BoardOSError
from host_sim.shim.language.values import as_int, as_name, spell

ROW_MS = 12  # roughly, to write a row to the USB chip
UNITS = {1: "milliseconds", 10: "seconds", 600: "minutes", 36_000: "hours", 864_000: "days"}
_SEPARATOR = re.compile(r"-->|[,\t\n]")  # which the runtime replaces with underscores


class Log:
    MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS = UNITS

    def __init__(self, clock: Clock, console: Console, table: DataLog) -> None:
        self._clock = clock
        self._console = console
        self._table = table
        self._unit = self.SECONDS
        self._mirroring = False

    def set_labels(self, *labels: str, timestamp: int | None = SECONDS) -> None:
        self._unit = 0 if timestamp is None else as_int(timestamp)
        if labels:
            self._write({_text(label): "" for label in labels})

    def set_mirroring(self, serial: object, /) -> None:
        self._mirroring = bool(serial)

    def delete(self, full: bool = False) -> None:
        self._table.clear()

    def add(self, /, *rows: object, **entries: object) -> None:
        if len(rows) > 1:
            raise ValueError("too many arguments")
        row = rows[0] if rows else entries
        if not isinstance(row, dict):
            raise ValueError("expecting a dict")
        self._write(
            {
                _text(label): _text(spell(value) if isinstance(value, int | float) else value)
                for label, value in row.items()
            }
        )

    def _write(self, entries: dict[str, str]) -> None:
        if self._unit:
            time = self._time() if any(entries.values()) else ""
            entries = {f"Time ({UNITS.get(self._unit, '')})": time} | entries
        labels = self._table.labels
        if (row := self._table.add(entries)) is None:
            raise BoardOSError("ENOSPC")
        self._clock.spend(ROW_MS)
        if self._mirroring and self._table.labels != labels:
            self._console.print(",".join(self._table.labels))
        if self._mirroring and any(row):
            self._console.print(",".join(row))

    def _time(self) -> str:
        """Every unit but the millisecond is counted in hundredths."""
        count = int(self._clock.uptime()) // self._unit
        return str(count) if self._unit == self.MILLISECONDS else f"{count / 100:.2f}"


def _text(value: object) -> str:
    return _SEPARATOR.sub(lambda found: "_" * len(found[0]), as_name(value))
