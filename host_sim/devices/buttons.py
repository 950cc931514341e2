"""The two buttons and the touch logo."""

from dataclasses import dataclass


@dataclass
class Buttons:
    """What is held down now. These are raw levels: each engine debounces them."""

    a: bool = False
    b: bool = False
    logo: bool = False

    def hold(self, names: str) -> None:
        """Hold the named ones ("A", "B", "L" for the logo) and let go of the others."""
        if not set(names) <= set("ABL"):
            raise ValueError(f"no such button in {names!r}: use A, B or L")
        self.a = "A" in names
        self.b = "B" in names
        self.logo = "L" in names
