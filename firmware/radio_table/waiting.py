"""Waiting, for a press or for the other boards. The radio and the screen keep up all the while."""

from microbit import running_time

import buttons
import company
import felt
import leds
import motion
import oled
import sound
import stage
import view
from link import seat, service, station
from moves import BETTING
from packets import CHOOSING, TAKING_BETS, THINKING
from station import FULL_TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from main import Table

PROMPT_MS = 300  # an answer that comes sooner than this needs no "waiting"
BLINK_MS = 400
STANDINGS_MS = 3000  # at the bet, they take turns with the last round
TICKING_SECONDS = 5

watch: "Callable[[], bool] | None" = None  # looks after the screen; True ends the wait
fresh = False  # the company has changed since it was painted
logged = ""


def chore() -> bool:
    """The job that `buttons` does for us in every wait and every frame of an animation."""
    global fresh, logged
    service()
    before = company.seconds
    if company.update():
        fresh = True
        if company.seconds != before and 0 < company.seconds <= TICKING_SECONDS:
            sound.play(sound.CLICK)
        where = "table number=%d seat=%d players=%d dealing=%s" % (
            station.number,
            company.own_seat,
            len(company.players),
            "yes" if station.dealer else "no",
        )
        if company.players and where != logged:
            logged = where
            print(where)
    return bool(watch and watch())


def changed() -> bool:
    """Whether there is news of the company, since the last time that this was asked."""
    global fresh
    was, fresh = fresh, False
    return was


def overtaken() -> bool:
    """Whether the round has moved on, or been lost, so that a question about it is void."""
    return seat.behind() or station.lost() and not seat.idle()


# For the other boards


def until(done: "Callable[[], bool]") -> None:
    """Wait for `done`, or to be overtaken, and say who is being waited for."""
    global watch
    began = running_time()
    watch = lambda: done() or overtaken() or fresh  # noqa: E731
    said = ("", "")
    while not done() and not overtaken():
        changed()
        waited = running_time() - began - PROMPT_MS
        if waited >= 0:
            now = awaited()
            if now[0] != said[0]:
                print("wait for=" + now[0])
            said = now
            show_wait(now[1], waited // BLINK_MS)
        buttons.wait(-waited if waited < 0 else BLINK_MS - waited % BLINK_MS)
    watch = None
    company.standings = False
    motion.relax()


def awaited() -> tuple[str, str]:
    """A word for the log, and a caption."""
    reply = seat.reply
    if seat.story.dealt:
        return "players", company.awaited(THINKING)
    if reply and reply.stage > TAKING_BETS:
        return "round", "YOU ARE IN THE NEXT ROUND"
    if reply and seat.story.bet:
        return "bets", company.awaited(CHOOSING)
    return "table", "LOOKING FOR A TABLE"


def show_wait(caption: str, blinks: int) -> None:
    story = seat.story
    if story.dealt and blinks % 6 < 2:
        leds.show(view.number(story.table, min(story.table.turn, story.table.hands)))
    else:
        company.show_seats(blinks % 2 == 0)
    if oled.address:
        company.standings = not story.dealt
        company.bet = story.bet
        company.caption(caption)
        felt.say([])
        felt.show()


# For a press


def ask(table: "Table", what: str, offer: int) -> int:
    """Ask one of the solo game's questions. Returns the press, or INTERRUPTED if overtaken."""
    global watch
    picture = stage.pose(table, offer)
    buttons.wait(0)  # a button that is already down must not answer
    print("ask what=" + what)
    asked_at = running_time()
    betting = table.phase == BETTING
    heads = len(company.players)
    company.bet = offer

    def repaint() -> None:
        if betting and not table.noted and not company.standings:
            stage.welcome(table, offer)
        else:
            felt.show()

    def has_news() -> bool:
        return betting and (bool(station.notices) or 0 < len(company.players) != heads)

    def look() -> bool:
        turn = (running_time() - asked_at + STANDINGS_MS // 2) // STANDINGS_MS % 2
        standings = betting and turn == 1 and len(company.players) > 1
        if changed() or standings != company.standings:
            company.standings = standings
            repaint()
        return overtaken() or has_news()

    while True:
        watch = look
        press = stage.answer(table, offer, picture)
        watch = None
        if press != buttons.INTERRUPTED or overtaken():
            company.standings = False
            return press
        heads = len(company.players)
        announce()
        repaint()


def announce() -> None:
    """Say that somebody has come or gone, or why this board is playing alone."""
    heads = len(company.players)
    text = "%d PLAYERS" % heads if heads > 1 else "PLAYING ALONE"
    if station.notices:
        notice = station.notices.pop(0)
        print("notice what=" + notice)
        text = ("TABLE %d IS FULL" if notice == FULL_TABLE else "TABLE %d: OTHER RULES") % (
            station.number
        )
    felt.say([text])
    view.news = (view.news + " " + text).strip()
