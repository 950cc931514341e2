"""The other players, on the OLED and the LEDs.

While cards are out they share the line across the middle of the table: `P2:17?` is still thinking.
Between rounds the standings cover the table:

    TABLE 1           YOU ARE P1
    ------- WALKOUTS P2:3 ------
    1  P2    20     +20  $540  /     (a tick: the bet is down)
    2  YOU   BUST   -10  $490  ?
"""

from microbit import Image, display

import frame
import oled
import packets
import serial_log
import sound
import sprites
import table_scene
from moves import BLACKJACK
from packets import AWAY, BUST, ROSTER, SEAT, SECONDS, THINKING, SeatSummary
from radio_link import node, service

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

WARNING_SECONDS = 10
TICKING_SECONDS = 5
MARKS = " ?/?/-"  # for each status
BAR_HEIGHTS = b"\0\0\5\0\5\1"  # on the LEDs, for each status; 0 is a dot that blinks
LED_COLUMNS = b"\0\1\3\4"
PLACES = ("1ST", "2ND", "3RD", "4TH")

players: list[SeatSummary] = []  # empty until we have a seat
own_seat = 0
seconds = 0  # the countdown until the table goes on without us; 0 until it is short
roster = b""  # as last heard
totals = ""  # the other players' totals, as one line
line: "Picture" = table_scene.NOTHING  # that line as a picture
logged = ""

standings = False  # whether they cover the table
bet = 0  # shown under them


def show_standings(shown: bool) -> None:
    """This takes effect when the screen is next painted."""
    global standings
    standings = shown


def set_bet(chips: int) -> None:
    global bet
    bet = chips


def update() -> bool:
    """Take in the dealer's latest reply. Returns whether there is anything new to show."""
    global players, own_seat, seconds, roster, totals, line
    heard = b""
    seat = left = 0
    if node.seated:
        reply = node.latest
        heard, seat = reply[ROSTER], reply[SEAT]
        left = reply[SECONDS] if reply[SECONDS] <= WARNING_SECONDS else 0
    if heard == roster and seat == own_seat and left == seconds:
        return False
    if left != seconds and 0 < left <= TICKING_SECONDS:
        sound.play(sound.CLICK)
    roster, own_seat, seconds = heard, seat, left
    players = packets.players(roster) if roster else []
    totals = "  ".join([in_brief(other) for other in others() if other.scores])
    line = sprites.small(" " + totals)
    log_seating()
    return True


def log_seating() -> None:
    global logged
    dealing = "yes" if node.dealing else "no"
    seating = (node.number, own_seat, len(players), dealing)
    text = serial_log.TABLE % seating
    if players and text != logged:
        logged = text
        print(text)


# Words


def others() -> list[SeatSummary]:
    return [player for player in players if player.seat != own_seat]


def name(player: SeatSummary) -> str:
    return "YOU" if player.seat == own_seat else "P%d" % player.seat


def score(points: int) -> str:
    return "BUST" if points >= BUST else "BJ" if points == BLACKJACK else str(points)


def in_brief(player: SeatSummary) -> str:
    """There is room for one total. A + says that there are more, from a split."""
    marks: str = "+" * (len(player.scores) > 1) + "?" * (player.status == THINKING)
    return name(player) + ":" + score(player.scores[0]) + marks


def awaited(status: int) -> str:
    names = [name(player) for player in others() if player.status == status]
    return "WAITING FOR " + (" ".join(names) or "THE DEALER")


def place(bank: int) -> int:
    """A bankroll's place in the standings, from 0 for the leader. Equal ones share a place."""
    return len([other for other in players if other.bank > bank])


def own_place() -> str:
    """The standings, as the LEDs scroll them."""
    for player in players:
        if player.seat == own_seat and len(players) > 1:
            return "%s OF %d" % (PLACES[place(player.bank)], len(players)) + walkouts()
    return ""


def walkouts() -> str:
    """Who has left how many rounds unfinished."""
    text = ""
    for player in players:
        if player.walkouts:
            text += " %s:%d" % (name(player), player.walkouts)
    return text and " WALKOUTS" + text


# The OLED


def overlay() -> None:
    service()  # a frame takes a while, and another seat's move may be waiting on this board
    if standings:
        paint_standings()
        return
    if not table_scene.message[0]:
        x = table_scene.middle_x(line)
        if x < len(table_scene.bank_picture[0]):
            frame.put(0, 3, sprites.blank(x + 1, 1))
        frame.put(x, 3, line)
    if seconds:  # the clock takes the place of the dealer's face
        frame.put(0, 0, sprites.stamp_centred(sprites.panel(20, 20), 5, sprites.bold(str(seconds))))


def paint_standings() -> None:
    frame.clear()
    frame.put(0, 0, sprites.small("TABLE %d" % node.number))
    if seconds:
        frame.put_right(0, sprites.label("DEAL IN %d" % seconds))
    elif own_seat:
        frame.put_right(0, sprites.small("YOU ARE P%d" % own_seat + ", DEALING" * node.dealing))
    frame.put(0, 1, [b"\x04" * oled.WIDTH])
    if walkouts():
        words = sprites.small(walkouts() + " ")
        # Centre it. If it is too long, cut off the start of WALKOUTS and keep the numbers.
        frame.put_right(1, words, min(oled.WIDTH, (oled.WIDTH + len(words[0])) // 2))
    for row, player in enumerate(sorted(players, key=lambda one: (-one.bank, one.seat))):
        paint_row(2 + row, player)
    if bet:
        frame.centre(6, sprites.label("BET %d" % bet))
    frame.put(0, 7, table_scene.footer)


def paint_row(page: int, player: SeatSummary) -> None:
    write = sprites.label if player.seat == own_seat else sprites.small
    frame.put(0, page, sprites.small(str(place(player.bank) + 1)))
    frame.centre(page, write(name(player)), 18)
    hands = ",".join([score(points) for points in player.scores])
    if len(player.scores) > 1:
        hands = hands.replace("BUST", "*")
    frame.put(32, page, sprites.small(hands or "AWAY" * (player.status == AWAY)))
    if player.net:
        frame.put_right(page, sprites.small(" %+d" % player.net), 92)
    frame.put_right(page, sprites.small(" $%d" % player.bank), 120)
    frame.put_right(page, sprites.small(MARKS[player.status]))


# The LEDs


def show_seats(blink: int) -> None:
    """A column a seat, with ours the brightest: a bar when it is done, or a dot that blinks."""
    image = Image(5, 5)  # type: ignore[call-arg, arg-type]
    for player in players:
        for y in range(5 - (BAR_HEIGHTS[player.status] or blink), 5):
            image.set_pixel(LED_COLUMNS[player.seat - 1], y, 9 if player.seat == own_seat else 5)
    display.show(image)
