"""The hands from one stop to the next, with the fare and any inspector's rule in sight.

Each step of a hand is imported where it is needed, because a board has room for only one at a time.
"""

import animated_view
import buttons
import conductor
import frame
import scene_memory
import sprites
import table_scene
from perks import TITLE
from ride_rules import LAST_LEG, Ride, hands_to_go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture


def play(ride: Ride) -> bool:
    """Returns False if the player opens the ride's list. The hand is then in the save."""
    rule = sprites.label(ride.inspector[TITLE]) if ride.stop == LAST_LEG else table_scene.NOTHING
    table_scene.set_overlay(lambda: paint_over_table(ride, rule))
    playing = True
    while playing and not ride.at_stop():
        playing = play_hand(ride)
    table_scene.set_overlay(None)
    animated_view.clear_table()
    return playing


def play_hand(ride: Ride) -> bool:
    import ride_deal
    import ride_hand
    import ride_payout
    import ride_result

    table = ride_deal.deal(ride)
    buttons.take_press()  # skipping a result does not skip the next deal
    table_scene.set_bank(table.bank)
    table_scene.set_stake(table.bet)
    animated_view.clear_table()
    table_scene.show()
    scene_memory.gather()
    if not ride_hand.play(ride, table):
        return False
    scene_memory.gather()
    animated_view.show_result(table, False)
    scene_memory.gather()
    ride_result.collect(ride, table, ride_payout.count(ride, table))
    return True


def paint_over_table(ride: Ride, rule: "Picture") -> None:
    frame.put(0, 0, sprites.get(conductor.CAP))
    if table_scene.plaque[0]:
        return
    if not table_scene.message[0]:
        frame.put(len(table_scene.bank_picture[0]) + 2, 3, rule)
    fare = "FARE %d" % ride.fare()
    to_go = hands_to_go(ride)
    for words in fare + (" IN %d" % to_go if to_go > 1 else " NOW"), fare:  # whichever has room
        picture = sprites.small(words)
        if not any(frame.pages[3][-len(picture[0]) - 2 :]):
            frame.put_right(3, picture)
            return
