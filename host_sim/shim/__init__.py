"""The micro:bit V2's MicroPython API on CPython, on a virtual clock. See docs/shim.md."""

from host_sim.shim.board import ShimBoard

__all__ = ["ShimBoard"]
