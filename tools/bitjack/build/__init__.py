"""Turns the readable firmware into a hex file. docs/internals/code.md is the guide."""

from bitjack.build.pack.room import Usage
from bitjack.build.product import Build, build

__all__ = ["Build", "Usage", "build"]
