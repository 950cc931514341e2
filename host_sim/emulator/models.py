"""How the two boards differ, apart from their peripherals."""

from dataclasses import dataclass

from unicorn.arm_const import UC_CPU_ARM_CORTEX_M0, UC_CPU_ARM_CORTEX_M4

from host_sim.emulator.clock import TICKS_PER_MS, TICKS_PER_US

# An assumption, not a measurement: loads and taken branches cost two or three cycles, the rest one.
CYCLES_PER_INSTRUCTION = 1.5
KB = 1024


@dataclass(frozen=True)
class Model:
    """One board. The processor stalls for `write_ticks` a flash word, `erase_ticks` a page."""

    name: str
    board_ids: range  # that mark its half of a universal hex
    core: int
    mhz: int
    ram_size: int
    flash_size: int
    page_size: int
    write_ticks: int
    erase_ticks: int

    @property
    def ticks_per_instruction(self) -> int:
        return int(CYCLES_PER_INSTRUCTION * TICKS_PER_US / self.mhz)


V1 = Model(
    name="V1",
    board_ids=range(0x9900, 0x9902),
    core=UC_CPU_ARM_CORTEX_M0,
    mhz=16,
    ram_size=16 * KB,
    flash_size=256 * KB,
    page_size=1 * KB,
    write_ticks=46 * TICKS_PER_US,
    erase_ticks=22 * TICKS_PER_MS,
)
V2 = Model(
    name="V2",
    board_ids=range(0x9903, 0x9907),
    core=UC_CPU_ARM_CORTEX_M4,
    mhz=64,
    ram_size=128 * KB,
    flash_size=512 * KB,
    page_size=4 * KB,
    write_ticks=41 * TICKS_PER_US,
    erase_ticks=85 * TICKS_PER_MS,
)
MODELS = {"v1": V1, "v2": V2}
