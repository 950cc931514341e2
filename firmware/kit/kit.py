"""Two conveniences for your own card game. docs/your-own-game.md shows the whole kit."""

import buttons
import draw
import oled


def connect() -> None:
    """If no OLED is in use, look for one and blank it. Call this before drawing a screen."""
    if not oled.address:
        draw.connect(4)
        for page in range(oled.PAGES):
            draw.text(page, "")


def ask(what: str) -> int:
    """Wait for a press, and return A, B or BOTH. The log line lets `--keys` play your game."""
    buttons.start_question(what)
    return buttons.next_press()
