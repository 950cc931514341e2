from microbit import display, sleep, temperature
from report import check

check("light at first", display.read_light_level)
for level in (0, 1, 77, 254, 255):
    print("> set light", level)
    sleep(150)
    check("light", display.read_light_level)
check("temperature at first", temperature)
for degrees in (-7, 35):
    print("> set temperature", degrees)
    sleep(1100)  # a V2 measures once a second
    check("temperature", temperature)
