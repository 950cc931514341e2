from microbit import i2c
from report import check, refusal, timed

PAGE = b"\x40" + bytes(128)


def frame():
    for _ in range(8):
        i2c.write(0x3C, PAGE)


check("a write", lambda: i2c.write(0x3C, b"\x00\xe3"))
check("a status read", lambda: i2c.read(0x3C, 1))
check("the scan finds it", lambda: [at for at in i2c.scan() if at > 0x20])
check("a list", lambda: i2c.write(0x3C, [0, 0xE3]))
check("nobody there", lambda: i2c.write(0x3D, b"\x00"))
refusal("the write error", lambda: i2c.write(0x3D, b"\x00"))
refusal("the read error", lambda: i2c.read(0x3D, 1))
check("writeto", lambda: i2c.writeto)
check("no pin", lambda: i2c.init(sda=20))
timed("a frame by default", frame)
i2c.init(freq=400000)
timed("a frame at 400 kHz", frame)
i2c.init(freq=399000)
timed("a frame at just under", frame)
