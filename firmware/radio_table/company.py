"""The other players, on the OLED and the LEDs.

While cards are out they share the line across the middle of the felt: `P2:17?` is still thinking.
Between rounds the standings cover the felt:

    TABLE 1           YOU ARE P1
    1  P2    20     +20  $540  /     (a tick: the bet is down)
    2  YOU   BUST   -10  $490  ?
"""

from microbit import Image, display

import felt
import frame
import oled
import sprites
from link import station
from moves import BLACKJACK
from packets import AWAY, CHOOSING, READY, THINKING, Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from frame import Picture

WARNING_SECONDS = 10
MARKS = ("", "?", "/", "?", "/", "-")  # for each status
LED_COLUMNS = (0, 1, 3, 4)
PLACES = ("1ST", "2ND", "3RD", "4TH")

players: list[Player] = []
own_seat = 0
seconds = 0  # until the table goes on, once that is near
standings = False  # whether they cover the felt
bet = 0  # shown under them
roster = b""  # as last heard
line: "Picture" = felt.NOTHING


def update() -> bool:
    """Take in the dealer's latest word. Returns whether there is anything new to show."""
    global players, own_seat, seconds, roster, line
    reply = station.latest if station.seated else None
    left = reply.seconds if reply and reply.seconds <= WARNING_SECONDS else 0
    heard = (reply.roster, reply.seat, left) if reply else (b"", 0, 0)
    if heard == (roster, own_seat, seconds):
        return False
    roster, own_seat, seconds = heard
    players = reply.players() if reply else []
    line = sprites.small("  ".join([in_brief(player) for player in others()]))
    return True


# Words


def others() -> list[Player]:
    return [player for player in players if player.seat != own_seat]


def name(player: Player) -> str:
    return "YOU" if player.seat == own_seat else "P%d" % player.seat


def score(points: int) -> str:
    return "BJ" if points == BLACKJACK else "BUST" if points > BLACKJACK else str(points)


def in_brief(player: Player) -> str:
    """There is room for one total. A + says that there are more, from a split."""
    total = score(player.scores[0]) if player.scores else "-"
    more = "+" if len(player.scores) > 1 else ""
    return name(player) + ":" + total + more + ("?" if player.status == THINKING else "")


def awaited(status: int) -> str:
    names = [name(player) for player in others() if player.status == status]
    return "WAITING FOR " + (" ".join(names) or "THE DEALER")


def place(player: Player) -> int:
    """From 0. Equal bankrolls share a place."""
    return len([other for other in players if other.bank > player.bank])


def own_place() -> str:
    """The standings, as the LEDs scroll them."""
    for player in players:
        if player.seat == own_seat and len(players) > 1:
            return " %s OF %d" % (PLACES[place(player)], len(players))
    return ""


# The OLED


def overlay() -> None:
    if standings:
        paint_standings()
        return
    if not felt.message[0]:
        width = len(line[0])
        clear_of_bank = len(felt.bank_picture[0]) + 5
        if clear_of_bank + width > oled.WIDTH:
            frame.put(0, 3, sprites.blank(clear_of_bank, 1))
        frame.put(min(max(clear_of_bank, felt.MIDDLE - width // 2), oled.WIDTH - width), 3, line)
    if seconds:  # the clock takes the place of the dealer's face
        frame.put(0, 0, sprites.stamp_centred(sprites.panel(20, 20), 5, sprites.bold(str(seconds))))


def paint_standings() -> None:
    frame.clear()
    frame.put(0, 0, sprites.small("TABLE %d" % station.number))
    if seconds:
        frame.put_right(0, sprites.label("DEAL IN %d" % seconds))
    elif len(players) > 1:
        role = ", DEALING" if station.dealer else ""
        frame.put_right(0, sprites.small("YOU ARE P%d%s" % (own_seat, role)))
    frame.put(0, 1, [b"\x04" * oled.WIDTH])
    for row, player in enumerate(sorted(players, key=lambda player: (place(player), player.seat))):
        paint_row(2 + row, player)
    if bet:
        frame.centre(6, sprites.label("BET %d" % bet))
    frame.put(0, oled.PAGES - len(felt.footer), felt.footer)


def paint_row(page: int, player: Player) -> None:
    frame.put(1, page, sprites.small(str(place(player) + 1)))
    if player.seat == own_seat:
        frame.put(7, page, sprites.label(name(player)))
    else:
        frame.put(10, page, sprites.small(name(player)))
    totals = ",".join([score(points) for points in player.scores])
    if len(player.scores) > 1:
        totals = totals.replace("BUST", "*")
    frame.put(31, page, sprites.small(totals or ("AWAY" if player.status == AWAY else "")))
    if player.net:
        frame.put_right(page, sprites.small(" %+d" % player.net), 92)
    frame.put_right(page, sprites.small(" $%d" % player.bank), 120)
    frame.put_right(page, sprites.small(MARKS[player.status]))


def caption(text: str) -> None:
    """Say what we are waiting for, where the keys would be."""
    felt.footer = sprites.stamp_centred(sprites.blank(oled.WIDTH, 1), 1, sprites.small(text))


# The LEDs


def show_seats(blink: bool) -> None:
    """A column a seat, with ours the brightest: a bar when it is done, or a dot that blinks."""
    image = Image()
    for player in players:
        busy = player.status in (CHOOSING, THINKING)
        height = (
            blink if busy else 1 if player.status == AWAY else 3 if player.status == READY else 5
        )
        for y in range(5 - height, 5):
            image.set_pixel(LED_COLUMNS[player.seat - 1], y, 9 if player.seat == own_seat else 5)
    if not players:
        image.set_pixel(2, 4, 9 * blink)
    display.show(image)
