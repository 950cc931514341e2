"""The host acts out each `>` line while this sleeps, and logs each packet that is sent."""

import radio
from microbit import sleep
from report import check, refusal


def drain():
    sleep(150)
    lengths = []
    while True:
        packet = radio.receive_bytes()
        if packet is None:
            return lengths
        lengths.append(len(packet))


radio.on()
check("nothing yet", radio.receive)
radio.send("hello")
radio.send_bytes(b"x" * 40)
print("> beam 0 \\x01\\x00\\x01hi, beam 0 stranger, beam 9 other")
sleep(100)
check("text", radio.receive)
refusal("not text", radio.receive)
check("another group", drain)
print("> " + ", ".join(["beam 0 " + "x" * 32] * 4))
check("long packets that fit", drain)
print("> " + ", ".join(["beam 0 " + "x" * 13] * 8))
check("short packets that fit", drain)
radio.config(group=9, channel=7, length=8)
radio.send("cut short")
print("> beam 9 abcdef")
sleep(50)
buffer = bytearray(4)
check("into a buffer", lambda: (radio.receive_bytes_into(buffer), bytes(buffer)))
refusal("a bad channel", lambda: radio.config(channel=84))
refusal("a bad power", lambda: radio.config(power=8))
refusal("a bad key", lambda: radio.config(colour=1))
check("no keyword", lambda: radio.config(1))
radio.off()
refusal("off", lambda: radio.send("x"))
