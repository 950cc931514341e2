from collections import namedtuple

Point = namedtuple("Point", ["across", "upward"])
speed = 3


class Ship:
    def __init__(self):
        self.fuel = 5

    def go_left(self):
        return "left"


def launch():
    return "launched"


for _ in range(2):
    ship = Ship()
setattr(ship, "car" + "go", 2)
print(getattr(ship, "go_" + "left")(), hasattr(ship, "fuel"), ship.cargo, Point(1, 2).upward)
print(speed, launch())
try:
    print(missing)
except NameError:
    print("no such name")
