from host_sim.shim import ShimBoard

program = b"from microbit import *\nwhile not button_a.was_pressed(): sleep(10)\nprint('hit')"
with ShimBoard({"main.py": program}) as board:
    board.hardware.buttons.hold("A")
    board.run(100)  # milliseconds of board time
    assert board.hardware.serial.take().startswith(b"hit")
