"""Undo compress.py on a V2, in MicroPython's inline assembler: Python would take seconds.

The instructions, registers and labels are the assembler's own words, which nothing defines.
"""
# ruff: noqa: F821
# mypy: disable-error-code="name-defined, untyped-decorator, misc"


@micropython.asm_thumb
def unpack(r0: bytearray, r1: int, r2: bytes, r3: bytes) -> None:
    """Fill the r1 bytes at r0 from the packed bits at r2, by the table at r3."""
    add(r1, r0, r1)  # where the text ends
    mov(r4, 1)  # the bits of this byte that are still to be read, below a marker bit

    # Read one Huffman code, a bit at a time, until r5 is a symbol's number.
    label(CODE)
    mov(r5, 16)  # compress.FIRST_SYMBOL
    mov(r6, 16)  # the first symbol whose code is longer than the bits so far
    mov(r7, r3)
    label(LONGER)
    sub(r6, r5, r6)
    label(BIT)
    lsr(r4, r4, 1)  # the bit goes into the carry flag
    bne(GOT_BIT)
    ldrb(r4, [r2, 0])  # that was the marker, so take the next byte and add a new one
    add(r2, 1)
    add(r4, 128)
    add(r4, 128)
    b(BIT)
    label(GOT_BIT)
    adc(r5, r6)
    ldrh(r6, [r7, 0])
    add(r7, 2)
    cmp(r5, r6)
    bcs(LONGER)

    # Spell the symbol out. Each is a byte or a pair, and second halves wait on the stack.
    mov(r7, 0)  # how many are waiting
    label(SPELL)
    mov(r6, 22)  # compress.ENTRY_BITS
    mul(r5, r6)
    lsr(r6, r5, 3)
    add(r6, r6, r3)
    ldr(r6, [r6, 0])  # the word in which its entry starts
    lsl(r5, r5, 29)
    lsr(r5, r5, 29)
    lsr(r6, r5)  # and now the entry itself, in the low bits
    lsl(r5, r6, 21)
    lsr(r5, r5, 21)  # the first half
    lsl(r6, r6, 10)
    lsr(r6, r6, 21)  # the second half, or 0 if the first is a byte
    beq(BYTE)
    push({r6})
    add(r7, 1)
    b(SPELL)
    label(BYTE)
    strb(r5, [r0, 0])
    add(r0, 1)
    sub(r7, 1)
    bmi(SPELLED)
    pop({r5})
    b(SPELL)

    label(SPELLED)
    cmp(r0, r1)
    bcc(CODE)
