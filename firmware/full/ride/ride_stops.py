"""The Ride's stops: boarding, each fare, the inspector, and the end."""

import buttons
import celebration
import conductor
import frame
import led_view
import leds
import oled
import perk_art
import presets
import ride_art
import ride_log
import ride_save
import ride_status
import serial_log
import sound
import sprites
import table_scene
from buttons import A, B
from main import Table
from perks import TITLE
from ride_questions import ask, paint_edges
from ride_road import SIGN_X, drive, paint_map, paint_road
from ride_rules import LAST_LEG, ROUTE_NAMES, STOPS, Ride, pay

READ_MS = 900
INSPECTOR_MS = 3000  # to read the OLED


def board(ride: Ride, home: Table) -> None:
    resumed = ride_status.state() > 0
    ride_save.keep(ride)
    ride_log.boarded(ride, resumed)
    ride_log.rules(ride)
    if not presets.must_stay(home):  # its last round will be gone from the screen
        home.clear()
        serial_log.new_hands()
    table_scene.forget()
    sound.play(ride_art.ALL_ABOARD)
    paint_map(ride.route, ride.stop, "ALL ABOARD!", "$%d" % ride.chips)
    drive(ride.route)
    wait_at_stop(ride)
    if not resumed:
        show_inspector(ride, "BEWARE", "BOARDS AT STOP %d" % LAST_LEG)


def pay_fare(ride: Ride) -> None:
    fare = ride.fare()
    pay(ride)
    ride_save.keep(ride)
    print(ride_log.STOP % (ride.stop, fare, "yes", ride.chips))
    heading = "STOP %d: FARE %d" % (ride.stop, fare)
    sound.play(ride_art.BELL)
    paint_map(ride.route, ride.stop - 1, heading, "$%d" % (ride.chips + fare))
    drive(ride.route)
    sound.play(sound.CHIP)
    paint_map(ride.route, ride.stop, heading, "$%d" % ride.chips)
    wait_at_stop(ride)
    if ride.stop == LAST_LEG:
        sound.play(ride_art.PUT_OFF)
        show_inspector(ride, "TICKETS!", "WANTS $%d" % ride.fare())


def wait_at_stop(ride: Ride) -> None:
    frame.send()
    led_view.hold(ride_art.route_sign(ride.stop), READ_MS)


def show_inspector(ride: Ride, heading: str, news: str) -> None:
    inspector = ride.inspector
    paint_edges(heading, "", "")
    frame.put(0, 2, conductor.picture(sprites.STERN))
    frame.centre(2, sprites.bold("INSPECTOR"), 76)
    frame.centre(4, sprites.small(news), 76)
    frame.centre(6, sprites.label(inspector[TITLE]))
    frame.centre(7, sprites.small(perk_art.sentence(inspector)))
    frame.send()
    buttons.take_press()
    led_view.hold(perk_art.sign(inspector), INSPECTOR_MS if oled.address else READ_MS)
    led_view.scroll(inspector[TITLE])


def finish(ride: Ride) -> "Ride | None":
    """Returns the next ride, if the player wants another."""
    ending = ride.ending() or "quit"
    routes = ride_save.open_routes()
    news = "YOUR BEST YET!" * ride_save.finish(ride)
    route = min(ride.route, routes - 1)
    if ride_save.open_routes() > routes:
        route, news = routes, "NEW ROUTE: " + ROUTE_NAMES[routes]
    heading = "YOU MADE IT!" if ending == "won" else "GOT OFF"
    if ending == "fare":
        print(ride_log.STOP % (ride.stop + 1, ride.fare(), "no", ride.chips))
        heading = "%d SHORT!" % (ride.fare() - ride.chips)
    print(ride_log.OVER % (ride.route + 1, ride.stop, ending, ride.points, ride.chips, ride.number))
    if ride.stop == STOPS:
        buttons.take_press()
        # The second emblem is empty, to leave the bus the room of two.
        celebration.play(ride_art.TERMINUS, [ride_art.get(ride_art.BUS), []], "TERMINUS!")
    else:
        sound.play(ride_art.PUT_OFF)
        paint_map(ride.route, ride.stop, heading, "")
        drive(ride.route, True)
    return ride_save.fresh(route) if ask_again(ride, heading, news) == B else None


def ask_again(ride: Ride, heading: str, news: str) -> int:
    won = ride.stop == STOPS
    score, number = "SCORE %d" % ride.points, "RIDE %d" % ride.number

    def paint() -> None:
        paint_map(ride.route, ride.stop, heading, score, "A:DONE B:AGAIN")
        frame.centre(7, sprites.label(number))
        if won:
            frame.put(SIGN_X + 14, 2, sprites.edged(sprites.get(sprites.TROPHY)))
        else:
            paint_road(ride.route, 0, 128)
        if news:
            frame.put(0, 1, sprites.label(news))

    face = leds.named("win") if won else leds.named("lose")
    signs = (
        face,
        heading + " " + score + " " + news,
        (leds.POINT + B, "AGAIN"),
        (leds.POINT + A, "DONE"),
    )
    return ask("rideover", paint, signs + ((leds.named("ride"), number),))
