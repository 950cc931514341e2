from microbit import display, pin0, pin1, pin2, pin3, pin8, pin16, sleep
from report import check

print("touched:", pin2.is_touched())
for pin in (pin0, pin1, pin8, pin16):
    print("left open:", pin.read_digital())
    pin.set_pull(pin.PULL_UP)
    print("pulled up:", pin.read_digital())
    pin.set_pull(pin.PULL_DOWN)
    print("pulled down:", pin.read_digital())


def after(request, action):
    print(">", request)
    sleep(150)
    check(request, action)


after("set touch2 1", pin2.is_touched)
after("set touch2 0", pin2.is_touched)
after("set pin1 1", pin1.read_digital)
after("set pin16 1", pin16.read_digital)
pin8.set_pull(pin8.PULL_UP)
after("set pin8 0", pin8.read_digital)
after("set analog1 100", pin1.read_digital)
check("analogue", pin1.read_analog)
after("set analog1 1023", pin1.read_analog)
after("set analog0 512", lambda: (pin0.read_analog(), pin1.read_analog()))
display.off()
after("set analog3 7", pin3.read_analog)
