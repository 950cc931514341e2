"""The Ride's stops: the offer, boarding, each fare, and the end."""

from microbit import display

import buttons
import celebration
import frame
import led_view
import leds
import motion
import presets
import ride_art
import ride_log
import ride_save
import ride_status
import serial_log
import sound
import sprites
import table_scene
from buttons import BOTH, B
from main import Table
from ride_questions import ask
from ride_road import SIGN_X, drive, paint_map, paint_road
from ride_rules import ROUTE_NAMES, STOPS, Ride

BUS = leds.named("ride")
READ_MS = 900


def offer() -> "Ride | None":
    """Ask whether to board. The hardest open route comes first, and A+B goes round the rest."""
    paused = ride_save.saved()
    if paused and ride_status.state() != ride_status.PAUSED:
        return paused  # by a loss of power, so there is no need to ask
    count = 1 if paused else ride_save.open_routes()
    route = paused.route if paused else count - 1
    keys = "A:NO B:BOARD" + " AB:ROUTE" * (count > 1)
    while True:
        print(ride_log.OFFER_ROUTE % (route + 1, count))
        stop, score = ride_save.record(route)
        note = "BEST %d, STOP %d" % (score, stop) if stop else "PAY %d FARES TO WIN" % STOPS
        if paused:
            stop, note = paused.stop, "RIDE ON?"
        name = ROUTE_NAMES[route]
        press = ask(
            "ride",
            lambda: paint_map(route, stop, name, note, keys),  # noqa: B023
            (BUS, leds.POINT + B, name + " RIDE? " + keys, BUS, leds.POINT + B, note),
        )
        if press != BOTH:
            return (paused or Ride(route)) if press == B else None
        if not paused:
            route = (route + 1) % count


def board(ride: Ride, home: Table) -> None:
    state = ride_status.state()
    cut = state == ride_status.IN_A_HAND
    ride_save.keep(ride)
    ride_log.boarded(ride, state > 0, cut)
    if not presets.must_stay(home):  # its last round will be gone from the screen
        home.clear()
        serial_log.new_hands()
    table_scene.forget()
    sound.play(ride_art.ALL_ABOARD)
    heading = "HAND LOST" if cut else "ALL ABOARD!"
    paint_map(ride.route, ride.stop, heading, "$%d" % ride.chips)
    drive(ride.route)
    wait_at_stop(ride, heading * cut)


def pay_fare(ride: Ride) -> None:
    fare = ride.fare()
    ride.pay()
    ride_save.keep(ride)
    print(ride_log.STOP % (ride.stop, fare, "yes", ride.chips))
    heading = "STOP %d: FARE %d" % (ride.stop, fare)
    sound.play(ride_art.BELL)
    paint_map(ride.route, ride.stop - 1, heading, "$%d" % (ride.chips + fare))
    drive(ride.route)
    sound.play(sound.CHIP)
    paint_map(ride.route, ride.stop, heading, "$%d" % ride.chips)
    wait_at_stop(ride, "PAID %d" % fare)


def wait_at_stop(ride: Ride, words: str) -> None:
    """`words` scroll if there is no OLED."""
    frame.send()
    display.show(ride_art.route_sign(ride.stop))
    motion.pause(READ_MS)
    if words and not buttons.pressed:
        led_view.scroll(words)


def finish(ride: Ride) -> None:
    ending = ride.ending() or "quit"
    routes = ride_save.open_routes()
    news = "YOUR BEST YET!" * ride_save.finish(ride)
    if ride_save.open_routes() > routes:
        news = "NEW ROUTE: " + ROUTE_NAMES[routes]
    heading = "NO CHIPS!" if ending == "broke" else "GOT OFF"
    short = ""
    if ending == "fare":
        print(ride_log.STOP % (ride.stop + 1, ride.fare(), "no", ride.chips))
        heading, short = "PUT OFF!", "%d SHORT" % (ride.fare() - ride.chips)
    print(ride_log.OVER % (ride.route + 1, ride.stop, ending, ride.score(), ride.chips))
    won = ending == "won"
    if won:
        heading = "YOU MADE IT!"
        buttons.take_press()
        # The second emblem is empty, to leave the bus the room of two.
        celebration.play(ride_art.TERMINUS, [ride_art.get(ride_art.BUS), []], "TERMINUS!")
    else:
        sound.play(ride_art.PUT_OFF)
        paint_map(ride.route, ride.stop, heading, short)
        drive(ride.route, True)
    score = "SCORE %d" % ride.score()

    def paint() -> None:
        paint_map(ride.route, ride.stop, heading, score, "B:OK")
        frame.put(0, 7, sprites.small(news))
        if won:
            frame.put(SIGN_X + 14, 2, sprites.edged(sprites.get(sprites.TROPHY)))
        else:
            paint_road(ride.route, 0, 128)
        display.show(ride_art.route_sign(ride.stop))

    face = leds.named("win") if won else leds.named("lose")
    ask("rideover", paint, (face, heading + " " + short, face, score + " " + news))
