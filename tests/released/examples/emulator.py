from bitjack.build.hexfile import add_program
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard

program = b"from microbit import *\nwhile not button_a.was_pressed(): sleep(10)\nprint('hit')"
with EmulatedBoard(add_program({"main.py": program}), "v1") as board:
    driver = Driver(board)
    driver.run(500)  # milliseconds of board time
    driver.press("A")
    print(driver.wait_for("hit"), board.now_ms, board.free_heap())
