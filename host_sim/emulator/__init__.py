"""A micro:bit V1 or V2 on an emulated processor, running an unmodified hex."""

from host_sim.emulator.board import EmulatedBoard

__all__ = ["EmulatedBoard"]
