"""Cards on the move: these animations bring the felt up to date with the table."""

import faces
import felt
import motion
import oled
import sound
from faces import FACE_DOWN
from moves import BLACKJACK, DEALER
from rules import PEEK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from main import Table

SLIDE_FRAMES = 4
TURN_WIDTHS = (12, 6, 2, 6, 12)  # the back shrinks to an edge, and the face grows from it

hand_shown = 0  # which of the player's hands is on the felt


def catch_up(table: "Table", hand: int) -> None:
    """Show the dealer's hand and this one, dealing whatever they lack in the proper order."""
    global hand_shown
    seats = [(felt.yours, hand, held(table, hand)), (felt.theirs, DEALER, held(table, DEALER))]
    if hand != hand_shown:
        felt.yours.clear()
        hand_shown = hand
    for place in range(max(table.length[hand], table.length[DEALER], 2)):
        for row, owner, cards in seats:
            if place < len(cards):
                if place == len(row.cards):
                    slide(row, cards[place], table.halves[owner] == 4 and place == 2)
                elif row.cards[place] != cards[place]:
                    turn(row, cards[place])
                if place == table.length[owner] - 1:
                    row.count(table.total(owner), remark(table, owner))


def held(table: "Table", hand: int) -> list[int]:
    cards = [table.journal[entry] for entry in range(table.noted) if table.holders[entry] == hand]
    if hand == DEALER and len(cards) == 1 and table.rules[PEEK]:
        cards.append(FACE_DOWN)
    return cards


def remark(table: "Table", hand: int) -> str:
    """What goes under a total."""
    if table.total(hand) > 21:
        return "BUST"
    if table.score(hand) == BLACKJACK:
        return "BJ"
    return "SOFT" if table.soft(hand) else ""


def slide(row: felt.Row, card: int, doubled: bool) -> None:
    """Slide a card in from the shoe, while the others make room."""
    ends = row.add(card, doubled)
    for _ in motion.frames(SLIDE_FRAMES - 1):
        row.places = [(x + end) // 2 for x, end in zip(row.places, ends)]
        felt.paint()
    for _ in motion.frames(1):
        row.places = ends
        sound.play(sound.CARD)
        felt.paint()


def turn(row: felt.Row, card: int) -> None:
    """Turn the hole card over."""
    back = row.pictures[1]
    face = faces.card(card)
    sound.play(sound.CARD)
    for step in motion.frames(len(TURN_WIDTHS)):
        row.pictures[1] = faces.squeezed(back if step < 3 else face, TURN_WIDTHS[step - 1])
        felt.paint()
    row.cards[1] = card
    row.pictures[1] = face


def sweep(rows: list[felt.Row], keep: int = 0) -> None:
    """Send cards off to the left, all but the first `keep` of each row."""
    if felt.yours.cards:
        for row in rows:
            row.total = felt.NOTHING
        for _ in motion.frames(3):
            for row in rows:
                row.places[keep:] = [x - oled.WIDTH // 4 for x in row.places[keep:]]
            felt.paint()
    for row in rows:
        del row.cards[keep:], row.pictures[keep:], row.places[keep:]
