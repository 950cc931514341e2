"""Turns the readable firmware into a hex file. docs/internals/code.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Build", "Usage", "build"]

if TYPE_CHECKING:
    from bitjack.build.pack.room import Usage
    from bitjack.build.product import Build, build
else:

    def __getattr__(name):
        """Imported late: the shim needs only gather.py, and the page fetches the rest on demand."""
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module("bitjack.build.product"), name)
