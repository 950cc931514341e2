"""Turns the readable firmware into a hex file. docs/internals/code.md is the guide."""

from bitjack.build.product import Build, Usage, build

__all__ = ["Build", "Usage", "build"]
