"""The blackjack table on the OLED, in the full edition.

    pages 0-2   the dealer    the dealer's cards    total
    page 3      bankroll      a message
    pages 4-6   the stake     your cards            total
    page 7      what the buttons do, or a caption

Each part is kept as a ready-made picture, so that painting a frame is only copying.
"""

import buttons
import card_art
import frame
import motion
import oled
import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from sprites import Picture

LEFT = 21  # the cards lie between here and the totals
ROOM = 90
MIDDLE = LEFT + ROOM // 2
SIDE_BY_SIDE = ROOM // card_art.WIDTH  # any more cards than this overlap
MOST_CARDS = 11  # of a longer hand, the latest are shown
NOTHING = [b""]
AROUND_PLAQUE = b"\x03\x00\xfe"  # the rows of pages 2 to 4 that it leaves alone


class Row:
    """One hand's cards as they lie on the screen, which can be a step behind the table."""

    def __init__(self, page: int) -> None:
        self.page = page
        self.cards: list[int] = []
        self.pictures: list[Picture] = []
        self.places: list[int] = []  # each picture's x
        self.step = card_art.WIDTH
        self.total: Picture = NOTHING

    def add(self, card: int, doubled: bool) -> list[int]:
        """Add a card, just off the screen. Returns where all the cards now belong."""
        self.cards.append(card)
        shown = self.cards[-MOST_CARDS:]
        gaps = len(shown) - 1
        step = min(card_art.WIDTH, (ROOM - card_art.WIDTH) // max(1, gaps))
        last = card_art.SIDEWAYS_WIDTH if doubled else card_art.WIDTH
        if step < card_art.NARROWEST_INDEX:
            step = last = ROOM // len(shown)
        if step != self.step or len(self.cards) > MOST_CARDS:
            self.pictures = [card_art.card(other, step) for other in shown[:-1]]
        self.step = step
        self.pictures.append(card_art.sideways(card) if doubled else card_art.card(card, last))
        self.places = (self.places + [oled.WIDTH])[-MOST_CARDS:]
        first = MIDDLE - (gaps * step + last) // 2
        return [first + place * step for place in range(gaps + 1)]

    def count(self, total: int, remark: str) -> None:
        paper = sprites.stamp_centred(sprites.blank(17, 3), 5, sprites.bold(str(total)))
        self.total = sprites.stamp_centred(paper, 15, sprites.small(remark))

    def paint(self) -> None:
        frame.put_right(self.page, self.total)
        for x, picture in zip(self.places, self.pictures):
            frame.put(x, self.page, picture)


theirs = Row(0)
yours = Row(4)
portrait = sprites.dealer(sprites.CALM)
stake = 0
bank_picture: "Picture" = NOTHING
stake_picture: "Picture" = NOTHING
message: "Picture" = NOTHING
plaque: "Picture" = NOTHING  # large words, over the message
footer: "Picture" = NOTHING
overlay: "Callable[[], None] | None" = None  # paints on top of each frame


def forget() -> None:
    """Take the cards and chips off unseen, which frees their memory for another screen."""
    for row in theirs, yours:
        row.cards, row.pictures, row.places, row.total = [], [], [], NOTHING
    set_stake(0)
    say([])


def replace_pictures(copy: "Callable[[Picture], Picture]") -> None:
    global portrait, bank_picture, stake_picture, message, footer
    portrait, bank_picture = copy(portrait), copy(bank_picture)
    stake_picture, message, footer = copy(stake_picture), copy(message), copy(footer)
    for row in theirs, yours:
        row.cards, row.places, row.total = row.cards[:], row.places[:], copy(row.total)
        row.pictures = list(map(copy, row.pictures))


def set_mood(mood: int) -> None:
    global portrait
    portrait = sprites.dealer(mood)


def set_bank(chips: int) -> None:
    global bank_picture
    bank_picture = sprites.small("$%d" % chips)


def set_stake(chips: int) -> None:
    global stake, stake_picture
    if chips != stake:
        stake = chips
        stake_picture = card_art.pile(chips) if chips else NOTHING


def offer_bets(bank: int, chosen: int) -> None:
    """On an empty table the bets take the place of the stake. They go on show at once."""
    global stake, stake_picture
    stake = -1
    stake_picture = card_art.rack(bank, chosen)
    frame.put(0, 4, stake_picture)
    frame.send()


def set_keys(keys: str) -> None:
    global footer
    footer = sprites.key_bar(keys)


def set_caption(caption: str) -> None:
    """It goes where the keys would be."""
    global footer
    footer = [sprites.padded(sprites.small(caption)[0], oled.WIDTH)]


def set_overlay(painter: "Callable[[], None] | None") -> None:
    global overlay
    overlay = painter


def say(words: list[str], chosen: int = 0) -> None:
    """Write across the middle of the table. The chosen word is on white, and always in view."""
    global message, plaque
    gap = bytes(3 if len(words) < 5 else 2)
    strips = [
        sprites.label(word)[0] if place == chosen else gap + sprites.small(word)[0] + gap
        for place, word in enumerate(words)
    ]
    while len(strips) > 1 and sum(map(len, strips)) > oled.WIDTH:
        strips.pop(0 if chosen == len(words) - 1 else -1)
    message = [b"".join(strips)[: oled.WIDTH]]
    plaque = NOTHING


def announce(headline: str, caption: str, white: bool) -> None:
    """Open a plaque between the hands. It stays until the next say()."""
    global plaque
    say([])
    set_caption(caption)
    show()  # the plaque takes a moment to make
    whole = sprites.plaque(headline, white)
    width = len(whole[0])
    for step in frames(3):
        cut = width * (3 - step) // 6
        plaque = [strip[cut : width - cut] for strip in whole]


def middle_x(picture: "Picture") -> int:
    """Between the hands if there is room, or else clear of the bankroll, or else over it."""
    width = len(picture[0])
    return min(max(MIDDLE - width // 2, len(bank_picture[0]) + 2), oled.WIDTH - width)


def paint() -> None:
    frame.clear()
    frame.put(0, 0, portrait)
    frame.put(0, 4, stake_picture)
    x = middle_x(message)
    if x > len(bank_picture[0]):
        frame.put(0, 3, bank_picture)
    frame.put(x, 3, message)
    theirs.paint()
    yours.paint()
    frame.put(0, 7, footer)
    if overlay:
        overlay()
    if plaque[0]:
        frame.put_over(middle_x(plaque), 2, plaque, AROUND_PLAQUE)


def frames(count: int) -> "Iterator[int]":
    return motion.frames(count, paint)


def show() -> None:
    paint()  # even with no OLED, since one may be plugged in at any moment
    frame.send()


def hold(ms: int) -> None:
    """Leave the table on show for a while, unless the player is skipping."""
    if oled.address and not buttons.pressed:
        show()
        motion.pause(ms)


def blink(shut: bool) -> None:
    """Shut or open the dealer's eyes, if a calm dealer is on the screen."""
    old = sprites.get(sprites.CALM if shut else sprites.BLINKING)[0]
    if frame.pages[1][: len(old)] == old:
        frame.put(0, 1, sprites.get(sprites.BLINKING if shut else sprites.CALM))
        frame.send()
