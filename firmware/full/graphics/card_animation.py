"""Cards on the move: these animations bring the screen up to date with the table."""

import card_art
import journal
import long_texts
import oled
import sound
import table_scene
from main import Table
from moves import DEALER, NO_CARD

SLIDE_FRAMES = 4
TURN_WIDTHS = (12, 6, 2, 6, 12)  # the back shrinks to an edge, and the face grows from it
SHAKES = (3, -6, 5, -4, 3, -1)  # they add up to nothing

hand_shown = 0  # which of the player's hands is on the screen


def catch_up(table: Table, hand: int, hide_hole: bool = False) -> None:
    """Show the dealer's hand and this one, dealing whatever they lack in the proper order."""
    global hand_shown
    if hand != hand_shown:
        sweep([table_scene.yours])
        hand_shown = hand
    rows = [
        (table_scene.yours, hand, journal.cards_on_show(table, hand)),
        (table_scene.theirs, DEALER, journal.cards_on_show(table, DEALER, hide_hole)),
    ]
    for place in range(max(table.length[hand], table.length[DEALER], 2)):
        for row, owner, cards in rows:
            if place < len(cards) and row.cards[place : place + 1] != [cards[place]]:
                if place < len(row.cards):
                    turn(row, cards[place])
                else:
                    slide(row, cards[place], table.halves[owner] == 4 and place == 2)
                if place == table.length[owner] - 1 and cards[place] != NO_CARD:
                    row.count(table.total(owner), long_texts.under_total(table, owner))


def slide(row: table_scene.Row, card: int, doubled: bool = False) -> None:
    """Slide a card in from the shoe, while the others make room."""
    ends = row.add(card, doubled)
    for step in table_scene.frames(SLIDE_FRAMES):
        halfway = [(x + end) // 2 for x, end in zip(row.places, ends)]
        row.places = ends if step == SLIDE_FRAMES else halfway
    sound.play(sound.CARD)


def turn(row: table_scene.Row, card: int) -> None:
    """Turn the last card over."""
    back = row.pictures[-1]
    for step in table_scene.frames(len(TURN_WIDTHS)):
        side = back if step <= 3 else card_art.card(card)
        row.pictures[-1] = card_art.squeezed(side, TURN_WIDTHS[step - 1])
    sound.play(sound.CARD)
    row.cards[-1] = card
    row.pictures[-1] = side


def shake(row: table_scene.Row) -> None:
    """A hand has gone bust."""
    sound.play(sound.BUST)
    places = row.places
    for step in table_scene.frames(len(SHAKES)):
        row.places = [x + sum(SHAKES[:step]) for x in places]


def sweep(rows: list[table_scene.Row], keep: int = 0) -> None:
    """Send cards off to the left, all but the first `keep` of each row."""
    for row in rows:
        row.total = table_scene.NOTHING
    for _ in table_scene.frames(3 if table_scene.yours.cards else 0):
        for row in rows:
            row.places[keep:] = [x - oled.WIDTH // 4 for x in row.places[keep:]]
    for row in rows:
        del row.cards[keep:], row.pictures[keep:], row.places[keep:]
