"""A row of large cards across the OLED, to mark, label and select from.

Cards are known by their places in the row, counting from 0. A row of more than 16 scrolls.
"""

import buttons
import draw
import kit
import oled
from oled import message as pixels
from settings import FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FULL_FACES = FULL  # the full edition's art, which only a V2's hex has room for
if FULL_FACES:
    import card_art

MOST_CARDS = 16
CARD_WIDTH = 17
LEFT_SIGN = draw.FIRST_EXTRA + 3  # <
RIGHT_SIGN = draw.FIRST_EXTRA + 5  # >
POINTER_SIGN = draw.FIRST_EXTRA + 9  # ^
# A column of a card is one number, with a bit for each of its 23 pixels.
PAPER = 0x7FFFFF
INSIDE = 0x3FFFFE
INSIDE_CORNERS = 0x1FFFFC
CHEQUERS = 0x0AAAA8

pointer = 999  # where select() last pointed; until it has, a long row shows its end
cards_page = 0  # where show() last drew
# The last call of label(), for select() to repeat as it scrolls. The function is kept here too,
# so that the build can leave it out of a game that has no labels.
last_labels: "tuple[Callable[[int, list[str]], None], int, list[str]] | None" = None


def first_on_show(count: int) -> int:
    return max(0, min(pointer - MOST_CARDS // 2, count - MOST_CARDS))


def spacing(count: int) -> int:
    """How many columns each of `count` cards has to itself."""
    return oled.WIDTH // max(5, count)


def left_edge(place: int, count: int, width: int) -> int:
    """Where in `pixels` something starts, to be in the middle of a card's place."""
    return oled.FIRST_COLUMN + (oled.WIDTH + (2 * place + 1 - count) * spacing(count) - width) // 2


def face(card: int, width: int) -> list[int]:
    """The columns of a card's picture."""
    if FULL_FACES and width == CARD_WIDTH and (card < 52 or card == draw.FACE_DOWN):
        return [top | mid << 8 | low << 16 for top, mid, low in zip(*card_art.card(card))][1:]
    columns = [PAPER] * width
    columns[0] = columns[-1] = INSIDE  # round corners
    if card == draw.FACE_DOWN:
        for x in range(2, width - 2):
            columns[x] ^= CHEQUERS << x % 2
    else:
        rank = draw.RANK_SIGNS[card % 13] if card < 52 else draw.JOKER_SIGN
        suit = draw.FIRST_SUIT + card // 13 if card < 52 else draw.JOKER_SIGN
        for x in range(5):
            ink = draw.font[rank * 5 - 160 + x] << 4 | draw.font[suit * 5 - 160 + x] << 14
            columns[(width - 5) // 2 + x] ^= ink
    return columns


def show(page: int, hand: list[int], marked: "list[int] | tuple[int, ...]" = ()) -> None:
    """Draw a list of cards, large, over three pages. Those whose places are in `marked` are dark.

    Of more than 16 cards, it shows those around the pointer of row.select().
    """
    global cards_page
    cards_page = page
    first = first_on_show(len(hand))
    hand = hand[first : first + MOST_CARDS]
    width = min(CARD_WIDTH, spacing(len(hand)) - 1)
    for part in range(3):
        if draw.REMEMBERS or oled.address:
            oled.start_page(page + part)
            for place in range(len(hand)):
                left = left_edge(place, len(hand), width)
                columns = face(hand[place], width)
                if first + place in marked:
                    for x in range(1, width - 1):
                        columns[x] ^= INSIDE if 1 < x < width - 2 else INSIDE_CORNERS
                    if width < 9:  # its sides would run into its rank
                        columns[0] = columns[-1] = 0
                for x in range(width):
                    pixels[left + x] = columns[x] >> 8 * part & 255
            draw.send(page + part, 0)


def label(page: int, labels: list[str]) -> None:
    """Write a word for each card, in line with it; "" for none. With five, four letters fit."""
    global last_labels
    last_labels = label, page, labels
    first = first_on_show(len(labels))
    labels = labels[first : first + MOST_CARDS]
    letters = spacing(len(labels)) // 6
    if draw.REMEMBERS or oled.address:
        oled.start_page(page)
        for place in range(len(labels)):
            signs = draw.signs(bytes(str(labels[place]), "utf-8"))[:letters]
            x = left_edge(place, len(labels), 6 * len(signs) + 1)
            for sign in signs:
                draw.stamp(x, sign, 0)
                x += 6
        draw.send(page, 0)


def select(
    page: int, hand: list[int], marked: "list[int] | tuple[int, ...]" = (), place: int = 0
) -> "int | None":
    """Put a pointer on `page`, at `place`. A moves it, B returns its place, and both return None.

    The LEDs show the card that it points to, with a tick if that is marked.
    """
    global pointer
    press = 0 if hand else buttons.BOTH
    while press < buttons.B:
        pointer = place = (place + press) % len(hand)  # A is 1
        if len(hand) > MOST_CARDS:
            show(cards_page, hand, marked)
            if last_labels and len(last_labels[2]) == len(hand):
                last_labels[0](last_labels[1], last_labels[2])
        if draw.REMEMBERS or oled.address:
            oled.start_page(page)
            first = first_on_show(len(hand))
            draw.stamp(left_edge(place - first, min(len(hand), MOST_CARDS), 7), POINTER_SIGN, 0)
            if draw.REMEMBERS and first:  # a V1 has no room to say that there are more
                draw.stamp(oled.FIRST_COLUMN, LEFT_SIGN, 0)
            if draw.REMEMBERS and first + MOST_CARDS < len(hand):
                draw.stamp(oled.FIRST_COLUMN + oled.WIDTH - 7, RIGHT_SIGN, 0)
            draw.send(page, 0)
        kit.show_card(hand[place], place in marked)
        press = kit.ask("card")
    draw.text(page, "")
    return place if press == buttons.B else None
