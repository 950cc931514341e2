"""The micro:bit V2's MicroPython API on CPython, on a virtual clock.

docs/internals/simulators.md describes it.
"""

from host_sim.shim.board import ShimBoard

__all__ = ["ShimBoard"]
