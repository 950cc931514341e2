"""Ask, tell and play sounds, with or without an OLED. docs/kit.md lists the whole kit."""

from microbit import Image, display, running_time, sleep
from utime import ticks_diff

import buttons
import draw
import oled
from settings import BOARD, MUTE

# Tunes for play().
BEEP = "a5:1"
WIN = "c5:1 e g c6:2"
LOSE = "e4:2 c:3"

TEN_PICTURE = "90999:90909:90909:90909:90999"
SPADE_PICTURE = "00900:09990:99999:99999:00900"
CLUB_PICTURE = "09990:09990:99099:99999:00900"
SCROLL_MS = 80  # for each column of LEDs
LIST_ROWS = 5

lit = True  # False while the OLED is switched off for want of a press


def connect() -> None:
    """Find the OLED, if there is one. Call this first, and again between rounds.

    A V1 blanks an OLED that it has just found. A V2 keeps looking whenever it asks or says
    something, and gives an OLED that it finds the whole picture.
    """
    if draw.REMEMBERS:
        buttons.set_background_task(watch_oled)
        watch_oled()
        if not oled.address:
            oled.connect(4)
            draw.restore()
    elif not oled.address:
        oled.connect(4)
        clear()


def watch_oled() -> None:
    if lit and oled.came_back():
        draw.restore()


def clear() -> None:
    """Blank the OLED."""
    for page in range(oled.PAGES):
        draw.text(page, "")


def say(page: int, words: object) -> None:
    """Write a line on the OLED. With no OLED, scroll it on the LEDs, unless a press skips it."""
    words = str(words)
    draw.text(page, words)
    if words and not oled.address:
        buttons.wait(0)
        display.scroll(words, delay=SCROLL_MS, wait=False)
        buttons.wait((len(words) * 5 + 5) * SCROLL_MS)
        display.show(" ")  # display.clear() would not stop the scrolling


def show_card(card: int, marked: bool = False) -> None:
    """Show a card on the LEDs, rank and suit by turns, until something else is shown.

    It does not wait, so sleep(1000) before the next card. A marked card has a tick too.
    """
    if card >= 52:
        rank = suit = Image.CHESSBOARD if card == draw.FACE_DOWN else Image.SILLY
    else:
        rank = Image(TEN_PICTURE if card % 13 == 9 else chr(draw.RANK_SIGNS[card % 13]))
        suit = (Image.HEART, Image(SPADE_PICTURE), Image.DIAMOND, Image(CLUB_PICTURE))[card // 13]
    pictures = [Image.YES, rank, rank, suit] if marked else [rank, rank, suit]
    display.show(pictures, delay=350, wait=False, loop=True)


def show_number(number: int) -> None:
    """Show any number on the LEDs until something else is shown. It does not wait.

    One digit stands still, and a longer number scrolls round and round.
    """
    digits = str(number)
    if len(digits) == 1:
        display.show(digits)
    else:
        display.scroll(digits, delay=SCROLL_MS, wait=False, loop=True)


def ask(what: str, ms: "int | None" = None) -> int:
    """Wait for a press, and return A, B or BOTH; or 0, if `ms` milliseconds pass first.

    `what` is one word, for the log. With no `ms`, the OLED goes dark after two minutes, and the
    press that lights it again does nothing else.
    """
    global lit
    buttons.start_question(what)
    while True:
        press = buttons.wait(oled.IDLE_MS if ms is None else ms)
        if lit and (press or ms is not None):
            return press
        if press or lit and oled.address:
            lit = not lit
            print("screen lit=%d" % lit)
            if draw.REMEMBERS and lit:
                oled.connect(2)  # it may have lost its power while it was dark
                draw.restore()
                continue
            try:
                oled.set_lit(lit)
            except OSError:
                oled.disconnect()


def first_press(what: str, ms: int) -> int:
    """Like ask(), for a race: the button that goes down first wins, and BOTH is a dead heat."""
    buttons.start_question(what)
    began = running_time()
    press = 0
    while not press and ticks_diff(running_time(), began) < ms:
        if draw.REMEMBERS and buttons.background_task:
            watch_oled()
        sleep(4)
        press = buttons.held()
    return press


def choose(title: str, options: "list[str] | tuple[str, ...]", place: int = 0) -> int:
    """Offer a list, and return the place in it that is chosen. A moves on, and B chooses."""
    if not options:
        raise ValueError("nothing to choose from")
    clear()
    draw.text(0, title)
    draw.text(7, "A:NEXT", "B:CHOOSE")
    press = 0
    while press != buttons.B:
        place = (place + (press == buttons.A)) % len(options)
        top = max(0, min(place - 2, len(options) - LIST_ROWS))
        for row in range(top, min(top + LIST_ROWS, len(options))):
            draw.text(1 + row - top, ("> %s" if row == place else "  %s") % (options[row],))
        display.scroll(str(options[place]), delay=SCROLL_MS, wait=False, loop=True)
        press = ask("choice")
    clear()
    display.show(" ")  # display.clear() would not stop the scrolling
    return place


def play(tune: "str | list[str] | tuple[str, ...]") -> None:
    """Start a tune, such as WIN or "c4:2 e g". A V1 has no speaker, and stays silent."""
    if BOARD == "v2" and not MUTE:
        import music

        # The type stubs ask for a tuple, but a V2 frees a tuple while it is playing, and crashes.
        notes = tune.split() if isinstance(tune, str) else list(tune)
        music.play(notes, wait=False)  # type: ignore[arg-type]
