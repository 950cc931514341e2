"""After a hand's result: show each perk that pays, and save the ride."""

import buttons
import led_view
import leds
import oled
import perk_art
import resume
import ride_art
import ride_log
import ride_save
import sound
import table_scene
from main import Table
from perks import NAME
from ride_rules import HANDS, Ride

TYPE_CHECKING = False
if TYPE_CHECKING:
    from perks import Perk

BIG_WIN = 3  # bets; the LEDs spell out a win of this many


def collect(ride: Ride, table: Table, bonuses: "list[tuple[Perk, int]]") -> None:
    before, chips = table.bank - table.net, table.bank
    for perk, bonus in bonuses:
        chips += bonus
        print(ride_log.BONUS % (perk[NAME], bonus, chips))
        sound.play(sound.WIN if bonus > 0 else sound.LOSE)
        table_scene.set_bank(chips)
        if oled.address:
            table_scene.announce("%+d" % bonus, perk_art.sentence(perk), bonus > 0)
        led_view.hold(perk_art.sign(perk), led_view.READ_MS)
    if chips - before >= BIG_WIN * table.bet:
        led_view.number(chips - before)
    table_scene.show()
    # Saving can wait for these pictures: until then, a restart plays the same hand to the same end.
    resume.finish()
    ride_save.keep(ride)
    led_view.hold(ride_art.gauge(ride), led_view.GLANCE_MS)
    if ride.hand == HANDS and not ride.at_stop():
        warn(ride)


def warn(ride: Ride) -> None:
    buttons.take_press()
    sound.play(sound.BUST)
    table_scene.announce(
        "LAST HAND", "%d SHORT. THE BET DOUBLES" % (ride.fare() - ride.chips), True
    )
    led_view.hold(leds.named("mistake"), led_view.READ_MS)
