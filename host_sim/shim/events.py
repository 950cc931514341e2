"""How the runtime remembers gestures and sounds until the program asks for them."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Events(Generic[T]):
    """A flag for each kind, and a short history that is emptied whenever it is read."""

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._flags: set[T] = set()
        self._history: list[T] = []

    def add(self, event: T) -> None:
        self._flags.add(event)
        if len(self._history) < self._kept:
            self._history.append(event)

    def happened(self, event: T) -> bool:
        found = event in self._flags
        self._flags.discard(event)
        self._history.clear()
        return found

    def take(self) -> tuple[T, ...]:
        history = tuple(self._history)
        self._history.clear()
        return history
