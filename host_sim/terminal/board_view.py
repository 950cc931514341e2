"""What the interface needs of each board. Its text must already be free of control codes."""

from typing import Protocol

from host_sim.board import Hardware


class Printed(Protocol):
    def take_lines(self) -> list[str]:
        """The serial lines finished since the last call."""

    @property
    def unfinished_line(self) -> str: ...


class BoardView(Protocol):
    hardware: Hardware
    port_name: str  # empty if it is not offered as a serial port

    def tap(self, buttons: str) -> None:
        """Press and release "A", "B", "AB", "L" or a pin's number, after any earlier taps."""

    def reset(self) -> None: ...

    @property
    def transcript(self) -> Printed: ...

    @property
    def prompting(self) -> bool:
        """Whether the program is waiting for a line to be typed."""

    def take_captions(self) -> list[str]:
        """What the speaker has begun to say or play since the last call."""

    def caption(self) -> list[list[str]]:
        """Lines of phrases to show under the device. A long line is folded between phrases."""

    def notice(self) -> str:
        """What has gone wrong, if anything."""
