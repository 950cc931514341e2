"""Show the board's lines: in colour on a terminal, and as they are anywhere else."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from bitjack.build.sourcemap import SourceMap
from bitjack.errors import printable
from bitjack.log.events import Event, parse_line
from bitjack.source.cards import NUMBERS, pretty
from host_sim.lines import LineSplitter
from host_sim.tracebacks import CrashWatch, starts_traceback

WORD_STYLES = {
    "boot": "bold magenta",
    "rules": "magenta",
    "shuffle": "blue",
    "bet": "bold cyan",
    "act": "yellow",
    "result": "bold",
    "restake": "bold red",
}
QUIET_WORDS = ("ask", "offer")


class View:
    """`find_map` is asked at each traceback, since the board may have been flashed meanwhile."""

    def __init__(
        self, console: Console, find_map: Callable[[], SourceMap | None] = lambda: None
    ) -> None:
        self._console = console
        self._find_map = find_map
        self._source_map = find_map()
        self._splitter = LineSplitter()
        self._board: str | None = None  # the two boards run different code
        self._crashes = CrashWatch()

    def feed(self, data: bytes) -> None:
        for line in self._splitter.feed(data):
            self._show(line.text)

    def break_off(self) -> None:
        """Show half a line now, since the rest will never come."""
        if line := self._splitter.break_off().text:
            self._show(line)

    def _show(self, line: str) -> None:
        line = line.expandtabs()
        event = parse_line(line)
        if event and event.word == "boot":
            self._board = event.values.get("board")
        continues_traceback = self._crashes.in_traceback
        self._crashes.read(line)
        if starts_traceback(line):
            self._source_map = self._find_map()
        if event is None and self._source_map:
            line = self._source_map.translate(line, self._board)
        style = "red" if continues_traceback or self._crashes.in_traceback else ""
        if event and self._console.is_terminal:
            text = self._coloured(event)
        else:
            text = Text(self._safe(line), style)
        self._console.print(text, soft_wrap=True)

    def _coloured(self, event: Event) -> Text:
        text = Text(style="dim" if event.word in QUIET_WORDS else "")
        text.append(f"{event.word:<7}", WORD_STYLES.get(event.word, ""))
        for key, value in event.values.items():
            text.append(f" {key}=", "dim")
            text.append(*self._value(key, value))
        return text

    def _value(self, key: str, value: str) -> tuple[str, str]:
        if key == "card" and value in NUMBERS:
            name = pretty(NUMBERS[value]) if self._console.encoding.startswith("utf") else value
            return f" {name} ", f"{'red' if value[1] in 'HD' else 'black'} on bright_white"
        if key == "net" and value != "0":
            return self._safe(value), "bold red" if value.startswith("-") else "bold green"
        return self._safe(value), ""

    def _safe(self, text: str) -> str:
        encoding = self._console.encoding
        return printable(text).encode(encoding, "backslashreplace").decode(encoding)
