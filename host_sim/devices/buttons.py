"""The two buttons and the touch logo."""

from dataclasses import dataclass


@dataclass
class Buttons:
    """What is held down now. These are raw levels: each engine debounces them."""

    a: bool = False
    b: bool = False
    logo: bool = False
    _held: str = ""
    _kept: str = ""

    def hold(self, names: str) -> None:
        """Hold the named ones ("A", "B", "L" for the logo) and let go of the others."""
        if not set(names) <= set("ABL"):
            raise ValueError(f"no such button in {names!r}: use A, B or L")
        self._held = names
        self.a, self.b, self.logo = (name in names + self._kept for name in "ABL")

    def keep_down(self, name: str, down: bool) -> None:
        """Latch a button down, or let it go. `hold` does not release a latched button."""
        self._kept = self._kept.replace(name, "") + name * down
        self.hold(self._held)
