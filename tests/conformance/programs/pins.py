from microbit import pin0, pin1, pin2, pin8, pin16

print("touched:", pin2.is_touched())
for pin in (pin0, pin1, pin8, pin16):
    print("left open:", pin.read_digital())
    pin.set_pull(pin.PULL_UP)
    print("pulled up:", pin.read_digital())
    pin.set_pull(pin.PULL_DOWN)
    print("pulled down:", pin.read_digital())
