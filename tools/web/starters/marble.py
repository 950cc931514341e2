"""Tilt the board to roll the bright marble onto the dim dot."""

import random

from microbit import accelerometer, display, sleep

SLOPE = 200  # a gentler tilt than this does not move the marble


def roll(place, tilt):
    if tilt > SLOPE:
        return min(place + 1, 4)
    if tilt < -SLOPE:
        return max(place - 1, 0)
    return place


x, y = 2, 2
goal = (4, 2)
score = 0

while True:
    x = roll(x, accelerometer.get_x())
    y = roll(y, accelerometer.get_y())
    if (x, y) == goal:
        score += 1
        print("score", score)
    while (x, y) == goal:
        goal = (random.randrange(5), random.randrange(5))
    display.clear()
    display.set_pixel(goal[0], goal[1], 3)
    display.set_pixel(x, y, 9)
    sleep(300)
