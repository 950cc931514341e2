"""Waiting, for a press or for the other boards. The radio and the screen go on working."""

from microbit import button_a, button_b

import animated_view
import buttons
import frame
import led_view
import oled
import other_players
import serial_log
import table_scene
from main import Table
from moves import BETTING, DEALER
from packets import CHOOSING, NO_MOVE, OPENING, STAGE, TAKING_BETS, THINKING
from radio_link import node, seat, service
from radio_node import FULL_TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


PROMPT_MS = 300  # if the dealer answers within this time, no "waiting" is shown
BLINK_MS = 400
BLINKS = 8  # and then the LEDs show our total, and scroll the rest
STANDINGS_MS = 3000  # at the bet, they take turns with the last round

watch: "Callable[[], bool] | None" = None  # called all through a wait, which True ends
needs_repaint = False  # the other players have changed since they were painted
active_at = 0  # when a button was last down, or a card came
missed = 0  # a press that came and went during a repaint
announced = (1, "")  # the last seating() that the player was told of


def background_task() -> bool:
    """Serve the radio. `buttons` calls this in every wait, and returning True ends the wait."""
    global needs_repaint, active_at
    service()
    frame.keep_connected()
    if buttons.held() or seat.behind():
        active_at = node.now
    elif node.now - active_at >= oled.IDLE_MS:
        import standby

        standby.until_wanted()
        active_at = node.now
    if watch and watch():
        return True
    needs_repaint |= other_players.update()
    return False


def moved_on() -> bool:
    """Whether the round has moved on, or been lost, so that a question about it is void."""
    return seat.behind() or node.lost() and not seat.idle()


# For the other boards


def until(done: "Callable[[], bool]") -> None:
    """Wait until `done` or the round has moved on, and say who is being waited for."""
    global watch, needs_repaint
    said = ("", "")
    step = 0
    watch = lambda: done() or moved_on() or (needs_repaint and step > 0)  # noqa: E731
    buttons.wait(PROMPT_MS)
    while not done() and not moved_on():
        word, caption = awaited()
        if word != said[0]:
            print(serial_log.WAIT % word)
        if needs_repaint or (word, caption) != said:
            needs_repaint = False
            said = word, caption
            paint_wait(caption)
        step += 1
        play_leds(step % (BLINKS + 2), caption)
    watch = None
    other_players.show_standings(False)
    buttons.take_press()


def awaited() -> tuple[str, str]:
    """A word for the log, and a caption."""
    reply = seat.reply
    if not node.seated or reply and reply[STAGE] == OPENING:
        return "table", "LOOKING FOR A TABLE"
    if not reply or seat.move != NO_MOVE:
        return "dealer", "WAITING FOR THE DEALER"
    if seat.history.dealt:
        return "players", other_players.awaited(THINKING)
    if reply[STAGE] > TAKING_BETS:
        return "round", "YOU ARE IN THE NEXT ROUND"
    return "bets", other_players.awaited(CHOOSING)


def paint_wait(caption: str) -> None:
    other_players.show_standings(not seat.history.dealt)
    other_players.set_bet(seat.history.bet)
    table_scene.set_caption(caption)
    if seat.history.dealt:
        table_scene.say([])  # to make way for the others' totals
    table_scene.show()


def play_leds(step: int, caption: str) -> None:
    table = seat.history.table
    buttons.take_press()  # there is nothing to skip
    if not step:
        led_view.scroll(other_players.totals if seat.history.dealt else caption)
    elif step > BLINKS and seat.history.dealt:
        led_view.hold(led_view.total(table, min(table.turn, table.hands)), 2 * BLINK_MS)
    else:
        other_players.show_seats(step % 2)
        buttons.wait(BLINK_MS)


# For a press


def ask(table: Table, what: str, offer: int) -> int:
    """Ask one of the solo game's questions. Returns the press, or INTERRUPTED if it is void."""
    global watch, missed
    picture = animated_view.show_question(table, offer)
    buttons.start_question(what)
    asked_at = node.now
    other_players.set_bet(offer)
    missed = 0
    watch = lambda: refresh_question(table, offer, node.now - asked_at)  # noqa: E731
    press = buttons.INTERRUPTED
    while press == buttons.INTERRUPTED and not moved_on():
        if table.phase == BETTING:
            announce()
        press = animated_view.answer(table, offer, picture)
        if press == buttons.INTERRUPTED and missed:
            press = missed
    watch = None
    other_players.show_standings(False)
    return press


def refresh_question(table: Table, offer: int, waited: int) -> bool:
    """Repaint a question as the other players change. Returns True to interrupt the LEDs."""
    global needs_repaint, missed
    betting = table.phase == BETTING
    their_turn = (waited + STANDINGS_MS // 2) // STANDINGS_MS % 2 == 1
    standings = betting and their_turn and len(other_players.players) > 1
    if (
        oled.address
        and (needs_repaint or standings != other_players.standings)
        and not buttons.held()
    ):
        needs_repaint = False
        other_players.show_standings(standings)
        latched()
        if betting and not table.length[DEALER] and not standings:
            animated_view.show_rules(table)
        else:
            table_scene.show()
        if not buttons.held():
            missed = latched()
    return missed > 0 or moved_on() or betting and seating() != announced


def latched() -> int:
    """What has been pressed since the last call. A repaint can outlast a quick press."""
    return button_a.was_pressed() * buttons.A + button_b.was_pressed() * buttons.B


def seating() -> tuple[int, str]:
    """How many are at our table, and if we are alone, why."""
    count = len(other_players.players)
    if not count:
        return announced  # we are between tables
    return count, node.why_alone if count == 1 else ""


def announce() -> None:
    """Say that somebody has come or gone, or why this board is playing alone."""
    global announced, needs_repaint
    if seating() != announced:
        announced = count, why_alone = seating()
        text = "%d PLAYERS" % count if count > 1 else "PLAYING ALONE"
        if why_alone:
            print(serial_log.NOTICE % why_alone)
            why = " IS FULL" if why_alone == FULL_TABLE else ": OTHER RULES"
            text = "TABLE %d%s" % (node.number, why)
        table_scene.say([text])
        needs_repaint = True
        led_view.scroll_later((led_view.pending_scroll + " " + text).strip())
