"""The device's colours, which the pictures and the terminal share."""

Colour = tuple[int, int, int]

DESK: Colour = (22, 84, 62)
CIRCUIT_BOARD: Colour = (20, 20, 24)
MODULE: Colour = (24, 62, 128)
ACCENT: Colour = (255, 205, 50)
GOLD: Colour = (214, 176, 92)
STEEL: Colour = (188, 192, 198)
WHITE: Colour = (236, 238, 240)
BUTTON_UP: Colour = (48, 48, 54)

OLED_DARK: Colour = (4, 6, 10)
OLED_LIT: Colour = (226, 242, 255)
LED_DARK: Colour = (52, 46, 50)
LED_DIMMEST: Colour = (104, 22, 24)
LED_BRIGHTEST: Colour = (255, 44, 40)  # with any more green, a 256-colour terminal shows orange


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def led_colour(brightness: int) -> Colour:
    """The steps of 1 to 9 double the light each time, which the eye takes for an even ramp."""
    return mix(LED_DIMMEST, LED_BRIGHTEST, (brightness - 1) / 8) if brightness else LED_DARK
