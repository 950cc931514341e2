"""A first program. Change the picture or the words, and press Run."""

from microbit import Image, button_a, button_b, display, sleep

while True:
    if button_a.was_pressed():
        display.scroll("Hello!")
    elif button_b.was_pressed():
        print("You pressed B")
        display.show(Image.HAPPY)
        sleep(1000)
    display.show(Image.HEART)
    sleep(50)
