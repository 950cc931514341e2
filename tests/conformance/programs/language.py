import random
import struct

from report import check, refusal


def splice():
    bytearray(4)[1:3] = b"ab"


def counted(start, end):
    seen = []
    for i in range(end):
        seen.append(i)
    for i in range(start, end):
        seen.append(i)
    for i in range(4, end, -1):
        seen.append(i)
    return seen


def stepped(step):
    for _ in range(0, 2.5, step):
        pass


def packed_into():
    buffer = bytearray(5)
    struct.pack_into("3s", buffer, 1, bytearray(b"abcd"))
    return bytes(buffer)


for name in ("json", "typing", "enum", "framebuf", "__future__", "re", "utime", "array"):
    check("import " + name, lambda name=name: bool(__import__(name)))
check("f-string", lambda: eval("f'{1}'"))
check("annotations", lambda: exec("def f(x: nothing) -> nowhere: pass"))
check("slice assignment", splice)
check("a loop to a fraction", lambda: counted(0.5, 5 / 2))
check("the same with a step that varies", lambda: stepped(1))
check("the same in a comprehension", lambda: [i for i in range(5 / 2)])
check("a stepped string", lambda: "abc"[::-1])
check("a stepped tuple", lambda: (1, 2, 3)[::2])
check("a stepped list", lambda: [1, 2, 3][::2])
check("zfill", lambda: "1".zfill(2))
check("bytearray.find", lambda: bytearray(1).find(b"a"))
check("bytearray times", lambda: bytearray(1) * 2)
check("bytearray from text", lambda: bytes(bytearray("ab")))
check("in a bytearray", lambda: 1 in bytearray(2))
check("in bytes", lambda: (97 in b"abc", 98 not in b"abc"))
check("next with a default", lambda: next(iter([]), 1))
check("shuffle", lambda: random.shuffle)
check("an empty range", lambda: random.randrange(0))
check("an empty choice", lambda: random.choice([]))
check("33 bits", lambda: random.getrandbits(33))
check("pack wraps", lambda: struct.pack("<Bh", 257, 40000))
check("pack_into", packed_into)
check("unpack with bytes to spare", lambda: struct.unpack("<H", b"abc"))
check("a long", lambda: struct.calcsize("l"))
refusal("unpack too little", lambda: struct.unpack("<H", b"a"))
print("floats:", 1 / 4, 2.0, 1e10, 0.1 + 0.2)
