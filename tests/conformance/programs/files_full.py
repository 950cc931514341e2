import os

from report import check, refusal

written = 0


def fill():
    global written
    with open("big", "wb") as file:
        while True:
            written += file.write(bytes(126))


def chunks(name, size):
    return (2 + len(name) + size) // 126 + 1


taken = sum([chunks(name, os.size(name)) for name in os.listdir()])
refusal("overfilling", fill)
check("chunks", lambda: taken + chunks("big", written))
check("the file is lost", lambda: "big" in os.listdir())
