"""Roll the dot to the right edge."""

from microbit import Image, accelerometer, display, sleep

x = 2
while x < 4:
    display.clear()
    display.set_pixel(x, 2, 9)
    sleep(200)
    tilt = accelerometer.get_x()
    moved = max(0, x + (tilt > 200) - (tilt < -200))
    if moved != x:
        x = moved
        print("x=" + str(x))
display.show(Image.HAPPY)
print("won")
