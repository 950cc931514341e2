# ruff: noqa: SIM115 (files are left open on purpose)
import os

from report import check, refusal


def save(name, data, mode="w"):
    with open(name, mode) as file:
        return file.write(data)


def in_pieces():
    with open("a") as file:
        return file.read(2), file.readline(), file.readline(), file.readline(), file.read()


def into_a_buffer():
    buffer = bytearray(3)
    with open("a", "rb") as file:
        return file.readinto(buffer), bytes(buffer), file.read()


def unclosed(size):
    open("b", "wb").write(bytes(size))
    return len(open("b", "rb").read())


check("write", lambda: save("a", "one\ntwo"))
check("size", lambda: os.size("a"))
check("listdir", lambda: sorted(os.listdir()))
check("pieces", in_pieces)
check("readinto", into_a_buffer)
check("name", lambda: (open("a").name(), open("a").writable()))
check("bytes in text mode", lambda: save("b", b"xy"))
check("opening destroys", lambda: unclosed(0))
check("a short file left open", lambda: unclosed(50))
check("a long file left open", lambda: unclosed(300))
check("iterating", lambda: list(open("a")))
check("seek", lambda: open("a").seek)
check("rename", lambda: os.rename)
check("writing to a reader", lambda: open("a").write("x"))
check("reading a writer", lambda: open("b", "w").read())
check("a long name", lambda: save("n" * 121, ""))
check("no such file", lambda: open("nothing"))
refusal("its message", lambda: os.size("nothing"))
refusal("append", lambda: open("a", "a"))
refusal("update", lambda: open("a", "r+"))
closed = open("a")
closed.close()
refusal("closed", closed.read)
check("remove", lambda: (os.remove("a"), "a" in os.listdir()))
