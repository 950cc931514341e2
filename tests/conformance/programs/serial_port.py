"""The host acts out each `>` line while this sleeps."""

from microbit import sleep, uart
from report import check, timed

check("no pins", lambda: uart.init(115200, pins=None))
check("nothing yet", lambda: (uart.any(), uart.read(), uart.readline()))
print("> type one\\ntwo\\nthree")
sleep(50)
check("any", uart.any)
check("readline", uart.readline)
check("read some", lambda: uart.read(2))
buffer = bytearray(3)
check("readinto", lambda: (uart.readinto(buffer), bytes(buffer)))
check("half a line", uart.readline)
print("> type " + "x" * 150)
sleep(80)
check("bytes kept", lambda: len(uart.read()))
check("write", lambda: uart.write("raw: line\n"))
timed("printing", lambda: print("long:", "x" * 500))
print("> type ab\\x7fc\\r")
check("input", lambda: input("prompt: "))
print("> type \\x03")
try:
    sleep(1000)
except KeyboardInterrupt:
    print("Ctrl-C: caught")
