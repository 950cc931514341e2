"""The board plays 1,000 rounds by itself, at a table and with chips of its own."""

from microbit import display

import buttons
import coach
import frame
import idle
import led_help
import led_view
import lists
import oled
import presets
import serial_log
import sprites
from graph import Graph
from lists import Item
from main import Deck, Table
from moves import BETS, DECLINE, HIT, INSURING, SHOWDOWN, STAND
from rules import BET_ON_FIRST, DEALER_STANDS, DECKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from led_view import Sign

ROUNDS = 1000
ROUNDS_A_COLUMN = 10
CHIPS = 10_000  # enough to last 1,000 rounds, however they are bet
LIMITS = (15, 16, 17)  # the dealer's limits that the file `autocharts` has charts for
AGAIN_KEYS = "A:AGAIN B:DONE"

# Each way to play and to bet, and its note.
PLAYS = (
    ("CHART", "THE BEST FOR THIS LIMIT"),
    ("DEALER", "HIT UP TO THE SAME LIMIT"),
    ("NEVER BUST", "NO HITS ON HARD 12 UP"),
)
STAKES = (
    ("FLAT", "10 EVERY ROUND"),
    ("MARTINGALE", "DOUBLE AFTER EACH LOSS"),
    ("FIRST CARD", "100 ON ACES, 50 ON TENS"),
)
CHART = FLAT = 0
MARTINGALE = 1
NEVER_BUST = FIRST_CARD = 2
START = 3  # its place in the list, after the three choices


def read_charts() -> dict[int, bytes]:
    """The best chart at this table for each limit on offer. build/presets.py describes the file."""
    index, *others = open("autocharts", "rb").read().split(b"\n")
    charts = [preset.chart for preset in presets.offered] + others
    first = len(LIMITS) * presets.offered.index(presets.current)
    found = {limit: charts[code - presets.OFFSET] for limit, code in zip(LIMITS, index[first:])}
    found[presets.current.rules[DEALER_STANDS]] = presets.current.chart
    return found


def set_up(table: Table) -> None:
    charts = read_charts()
    limits = sorted(charts)
    choices = [limits.index(presets.current.rules[DEALER_STANDS]), CHART, FLAT]
    place = 0
    while place != lists.NONE:
        chart = charts[limits[choices[0]]]
        if choices[1] == CHART and not chart:  # the lab cannot calculate one for an added rule
            choices[1] += 1
        limit, play, stakes = choices
        items = [
            Item("DEALER", str(limits[limit]), "STANDS ON THIS TOTAL", "CHANGE"),
            Item("PLAY", PLAYS[play][0], PLAYS[play][1], "CHANGE"),
            Item("BET", STAKES[stakes][0], STAKES[stakes][1], "CHANGE"),
            Item("START", "", "YOUR OWN CHIPS ARE SAFE", "GO"),
        ]
        place = lists.choose("auto", items, sprites.get(sprites.ROBOT), place)
        if place == START:
            while (
                run(practice_table(table, limits[limit], stakes), play, stakes, chart) == buttons.A
            ):
                pass
        elif place != lists.NONE:
            choices[place] = (choices[place] + 1) % len((limits, PLAYS, STAKES)[place])


def practice_table(table: Table, limit: int, stakes: int) -> Table:
    rules = bytearray(table.rules)
    rules[DEALER_STANDS] = limit
    rules[BET_ON_FIRST] = int(stakes == FIRST_CARD)
    return Table(Deck(rules[DECKS]), bytes(rules), CHIPS)


def run(table: Table, play: int, stakes: int, chart: bytes) -> int:
    """Play until the end or a press. Returns the answer to "again?"."""
    names = (presets.current.name, PLAYS[play][0], STAKES[stakes][0])
    words = tuple(map(serial_log.one_word, names))
    print(serial_log.AUTOPLAY % (words + (table.rules[DEALER_STANDS], CHIPS)))
    graph = Graph(CHIPS)
    rounds = staked = stopped = 0
    while rounds < ROUNDS and table.bank >= BETS[-1] and not stopped:
        if rounds % ROUNDS_A_COLUMN == 0:
            graph.add(table.bank)
            frame.keep_connected()
            show(table, rounds, graph, "A:STOP B:STOP")
        play_round(table, play, stakes, chart)
        rounds += 1
        staked += table.bet
        print(serial_log.AUTO_ROUND % (rounds, table.bet, table.net, table.bank))
        stopped = buttons.wait(0)
    graph.add(table.bank)
    net = table.bank - CHIPS
    print(serial_log.AUTO_DONE % (rounds, staked, net))
    return ask_again(table, rounds, graph)


def play_round(table: Table, play: int, stakes: int, chart: bytes) -> None:
    table.prepare()
    table.deal(stake(table, stakes))
    if table.phase == INSURING:
        table.act(DECLINE)
    while table.phase != SHOWDOWN:
        table.act(move(table, play, chart))
    table.play_dealer()
    table.settle()


def stake(table: Table, stakes: int) -> int:
    """The table still holds the last round's bet and result."""
    if stakes == FIRST_CARD:
        return 100 if table.first == 1 else 50 if table.first == 10 else BETS[0]
    if stakes == MARTINGALE and table.bet and table.net <= 0:
        wanted = 2 * table.bet if table.net else table.bet
        if wanted <= BETS[-1]:  # past the table's limit, swallow the loss and start again
            return wanted
    return BETS[0]


def move(table: Table, play: int, chart: bytes) -> int:
    if play == CHART:
        return coach.best_move(table, chart)
    limit = table.rules[DEALER_STANDS]
    if play == NEVER_BUST:
        limit = 18 if table.soft(table.turn) else 12
    return HIT if table.total(table.turn) < limit else STAND


def show(table: Table, rounds: int, graph: Graph, keys: str) -> None:
    display.show(graph.sign())
    if oled.address or keys == AGAIN_KEYS:  # the last picture waits for an OLED
        frame.clear()
        frame.put(0, 0, sprites.small("ROUND %d" % rounds))
        frame.put_right(0, sprites.label("%+d" % (table.bank - CHIPS)))
        graph.paint()
        frame.put(0, 7, sprites.key_bar(keys))
        frame.send()


def ask_again(table: Table, rounds: int, graph: Graph) -> int:
    net = table.bank - CHIPS

    def show_question() -> int:
        show(table, rounds, graph, AGAIN_KEYS)
        return 0

    def answer(_: int) -> int:
        """On the LEDs the graph and the result take turns, with any help on the buttons."""
        signs: list[Sign] = [graph.sign(), graph.sign(), (led_view.face(net), "%+d" % net)]
        for lesson in led_help.lessons(led_help.AGAIN, AGAIN_KEYS):
            signs += [lesson] + signs[:3]
        return led_view.take_turns(signs)

    print(serial_log.OFFER_AGAIN % (rounds, net))
    show_question()
    buttons.pause(led_view.GUARD_MS)  # a press meant to stop the run must not wipe out its graph
    press = idle.ask("again", show_question, answer)
    led_help.learn(led_help.AGAIN, press)
    return press
