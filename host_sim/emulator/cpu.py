"""The processor: runs instructions in slices, takes interrupts between them, and keeps the time.

Unicorn can run a given number of instructions, but cannot say how far it got if it stops early.
So a slice never reaches past the next alarm, and is charged in full. One that ends in sleep needs
no count, because the processor would have slept until that alarm. One that ends an interrupt
handler runs on into a counting loop, which shows how much of the slice was left.
"""

import struct
from typing import NamedTuple

from unicorn import UC_ARCH_ARM, UC_HOOK_INTR, UC_MODE_THUMB, UC_PROT_EXEC, Uc, UcError
from unicorn import arm_const as arm
from unicorn.unicorn import UcContext

from host_sim.board import SimError
from host_sim.emulator import nvic
from host_sim.emulator.clock import TICKS_PER_US, AlarmClock
from host_sim.emulator.memory import BLOCK_SIZE, FlashImage, Memory
from host_sim.emulator.models import Model

PC, SP, LR, R0 = arm.UC_ARM_REG_PC, arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR, arm.UC_ARM_REG_R0
STACKED_REGISTERS = (
    R0,
    arm.UC_ARM_REG_R1,
    arm.UC_ARM_REG_R2,
    arm.UC_ARM_REG_R3,
    arm.UC_ARM_REG_R12,
    LR,
)
FRAME = struct.Struct("<8I")  # those six, the return address and the status register
THUMB = 1  # in an address
THUMB_STATE = 1 << 24  # in the status register

# Exception numbers, and the number by which unicorn reports an SVC instruction.
SUPERVISOR_CALL = 11
FIRST_INTERRUPT = 16
SVC_TRAP = 2
THREAD_PRIORITY = 256

WAIT_FOR_INTERRUPT = bytes.fromhex("30bf")
WAIT_FOR_EVENT = bytes.fromhex("20bf")
LONG_BRANCH = range(0xF0, 0xF8)  # its second byte of four

# Handlers return here, to memory that a real chip lacks: movs r0, #0; loop: adds r0, #1; b loop
COUNTING_LOOP = 0x3000_0000
COUNTING_LOOP_CODE = bytes.fromhex("0020 0130 fde7")

# Slices double while nothing happens. A peripheral's idea of the time is up to one slice old.
SHORTEST_SLICE_US = 25
LONGEST_SLICE_US = 200
# They stay short just after a reset, when V2's runtime times a loop to calibrate its delays.
CALIBRATION_US = 10_000
# A runtime that panics turns interrupts off for good, and scans the LEDs by itself.
REFUSALS_IN_A_PANIC = 4000  # slices with interrupts off; this many take 100 ms
ROWS_IN_A_PANIC = 10
MAX_CALL_INSTRUCTIONS = 20_000_000

# Unicorn's default of a gigabyte would allow only a few boards under a memory limit.
TRANSLATION_CACHE_BYTES = 32 << 20


class Interrupted(NamedTuple):
    """What to go back to when a handler returns."""

    context: UcContext
    pc: int
    priority: int
    frame: int | None  # where a supervisor call leaves its result


class Cpu:
    """A Cortex-M0 or M4, with its memory and its interrupt controller."""

    def __init__(self, model: Model, image: FlashImage, clock: AlarmClock) -> None:
        self.engine = Uc(UC_ARCH_ARM, UC_MODE_THUMB, model.core)
        self.engine.ctl_set_tcg_buffer_size(TRANSLATION_CACHE_BYTES)
        self.engine.ctl_exits_enabled(True)  # with none set: no address ends a slice
        self.engine.mem_map(COUNTING_LOOP, BLOCK_SIZE, UC_PROT_EXEC)
        self.engine.mem_write(COUNTING_LOOP, COUNTING_LOOP_CODE)
        self.engine.hook_add(UC_HOOK_INTR, self._trapped)
        self.memory = Memory(self.engine, model, image)
        self.nvic = nvic.Nvic()
        self.engine.mmio_map(nvic.BASE, BLOCK_SIZE, self.nvic.read, None, self.nvic.write, None)
        self._clock = clock
        self._instruction_ticks = model.ticks_per_instruction
        self._shortest_slice = SHORTEST_SLICE_US * TICKS_PER_US // self._instruction_ticks
        self._longest_slice = LONGEST_SLICE_US * TICKS_PER_US // self._instruction_ticks
        self._factory_state = self.engine.context_save()
        self._spare_contexts: list[UcContext] = []
        self.ticks_asleep = 0
        self.reset()

    def reset(self) -> None:
        self.nvic.reset()
        self.engine.context_restore(self._factory_state)
        self.engine.reg_write(SP, self.memory.word(0))
        self._pc = self.memory.word(4)
        self._priority = THREAD_PRIORITY
        self._interrupted: list[Interrupted] = []
        self._slice = self._shortest_slice
        self._trap: int | None = None
        self._asleep = False
        self._calibrated_at = self._clock.now + CALIBRATION_US * TICKS_PER_US
        self._refusals = 0
        self.rows_lit = 0  # since the last interrupt
        self.last_asleep = self._clock.now
        self.halted = False

    def halt(self) -> None:
        """Stop at once, even in the middle of a slice, until the next reset."""
        self.halted = True
        self.engine.emu_stop()

    def run_until(self, end: int) -> None:
        """Run to the tick `end`, or until the program is halted or asks for a reset."""
        clock, interrupts = self._clock, self.nvic
        while clock.now < end and not (self.halted or interrupts.reset_requested):
            if clock.next_alarm <= clock.now:
                clock.ring()
            number = interrupts.most_urgent(self._priority)
            if number is not None:
                self._interrupt(number)
            deadline = min(end, clock.next_alarm)
            if self._asleep:
                self.ticks_asleep += deadline - clock.now
                clock.now = self.last_asleep = deadline
            else:
                self._run_slice(deadline)

    def call(self, function: int) -> None:
        """Run a C function of the program's, in no time, and put the registers back."""
        registers = self.engine.context_save()
        self._start_function(self.engine.reg_read(SP) & ~7, status=THUMB_STATE)
        try:
            for _ in range(MAX_CALL_INSTRUCTIONS // self._longest_slice):
                self.engine.emu_start(function | THUMB, 0, count=self._longest_slice)
                function = self.engine.reg_read(PC)
                if _in_counting_loop(function):
                    return
            raise SimError("the runtime did not return from a call")
        finally:
            self.engine.context_restore(registers)

    def _run_slice(self, deadline: int) -> None:
        clock = self._clock
        count = min(self._slice, (deadline - clock.now) // self._instruction_ticks + 1)
        clock.busy_waited = False
        try:
            self.engine.emu_start(self._pc | THUMB, 0, count=count)
        except UcError as error:
            self._pc = self.engine.reg_read(PC)
            # Unicorn takes "wait for event" for an invalid instruction.
            if not (self.halted or self._just_ran(WAIT_FOR_EVENT)):
                raise self._crash(str(error).partition(" (")[0].lower()) from None
        else:
            self._pc = self.engine.reg_read(PC)
        if clock.busy_waited or clock.now < self._calibrated_at:
            self._slice = self._shortest_slice
        else:
            self._slice = min(2 * self._slice, self._longest_slice)
        clock.now += self._finish_slice(count) * self._instruction_ticks

    def _finish_slice(self, count: int) -> int:
        """Act on whatever ended a slice of `count`, and return how many instructions ran."""
        if self._interrupted and _in_counting_loop(self._pc):
            left = 0 if self._pc == COUNTING_LOOP else 2 * self.engine.reg_read(R0)
            self._return_from_handler()
            return count - left
        if self._trap is not None:
            self._take_trap()
        elif self._just_ran(WAIT_FOR_INTERRUPT, WAIT_FOR_EVENT):
            self._asleep = True
        else:
            return count
        return count // 2  # the best guess at where it stopped

    def _just_ran(self, *instructions: bytes) -> bool:
        """Whether these were the last two bytes run, and not just the end of a long branch."""
        flash, pc = self.memory.flash, self._pc
        return flash[pc - 2 : pc] in instructions and flash[pc - 3] not in LONG_BRANCH

    def _interrupt(self, number: int) -> None:
        self._asleep = False
        self._slice = self._shortest_slice
        if self.engine.reg_read(arm.UC_ARM_REG_PRIMASK):
            self._refusals += 1
            if self._refusals > REFUSALS_IN_A_PANIC and self.rows_lit > ROWS_IN_A_PANIC:
                raise self._crash("a panic (the sad face)")
            return
        self._refusals = self.rows_lit = 0
        self.nvic.pending &= ~(1 << number)
        self._enter_handler(FIRST_INTERRUPT + number, self.nvic.priorities[number])

    def _trapped(self, engine: Uc, trap: int, _data: None) -> None:
        self._trap = trap
        engine.emu_stop()

    def _take_trap(self) -> None:
        trap, self._trap = self._trap, None
        if trap != SVC_TRAP:
            raise self._crash("processor fault")
        self._enter_handler(SUPERVISOR_CALL, priority=0)

    def _enter_handler(self, exception: int, priority: int) -> None:
        context = self._spare_contexts.pop() if self._spare_contexts else self.engine.context_save()
        self.engine.context_update(context)
        stack = (self.engine.reg_read(SP) - FRAME.size) & ~7
        # Only a supervisor call looks inside its frame, so the others just leave room for one.
        frame = stack if exception == SUPERVISOR_CALL else None
        if frame is not None:
            registers = map(self.engine.reg_read, STACKED_REGISTERS)
            self.memory.write(frame, FRAME.pack(*registers, self._pc, THUMB_STATE))
        self._interrupted.append(Interrupted(context, self._pc, self._priority, frame))
        self._start_function(stack, status=THUMB_STATE | exception)
        self._pc = self.memory.word(self.nvic.vector_table + 4 * exception)
        self._priority = priority

    def _start_function(self, stack: int, status: int) -> None:
        self.engine.reg_write(SP, stack)
        self.engine.reg_write(LR, COUNTING_LOOP | THUMB)
        self.engine.reg_write(arm.UC_ARM_REG_XPSR, status)

    def _return_from_handler(self) -> None:
        context, self._pc, self._priority, frame = self._interrupted.pop()
        self.engine.context_restore(context)
        self._spare_contexts.append(context)
        self._slice = 2 * self._shortest_slice
        if frame is not None:
            self.engine.reg_write(R0, self.memory.word(frame))

    def _crash(self, cause: str) -> SimError:
        return SimError(f"the board crashed: {cause} at {self._pc:#x}")


def _in_counting_loop(address: int) -> bool:
    return 0 <= address - COUNTING_LOOP < len(COUNTING_LOOP_CODE)
