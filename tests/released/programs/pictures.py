"""Reads each of the LEDs' pictures back."""

from microbit import display

import kit
import leds


def read(number):
    text = ""
    for place in range(25):
        text += "%d" % display.get_pixel(place % 5, place // 5)
    print("kit", number, text)


for number in range(69):
    leds.show(number)
    read(number)
leds.show(picture=leds.WIN, brightness=0.5)
read("dim")
print("kit", leds.scroll(text="HI") > 0)
kit.ask("end")
