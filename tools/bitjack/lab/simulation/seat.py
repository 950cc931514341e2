"""A player at the firmware's table: bets, moves, and keeps the score.

`kernel` compiles this class and those inside it. They run unchanged as plain Python too.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bitjack.lab import (
    DEALER,
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    LEAVE,
    SIT_OUT,
    SPLIT,
    STAND,
    SURRENDER,
)
from bitjack.lab.charts.chart import ACE, MOVES, Chart, total_row
from bitjack.lab.exact.draws import Floats, Ints
from bitjack.lab.seen import AT, FIELDS, call
from bitjack.lab.simulation.bettor import HI_LO, UNIT, Bettor
from bitjack.lab.simulation.counting import Count, Dealt, hole_is_hidden
from bitjack.lab.simulation.seeded import QuietTable, SeededDeck, value
from bitjack.lab.simulation.tally import Overruled, Tally
from bitjack.source.loader import load
from bitjack.source.rules import Rules

BETTING: int = load("moves").BETTING
INSURING: int = load("moves").INSURING
PLAYING: int = load("moves").PLAYING
SHOWDOWN: int = load("moves").SHOWDOWN
SETTLED: int = load("moves").SETTLED
DECKS: int = load("rules").DECKS
CUT: int = load("rules").CUT
BET_ON_FIRST: int = load("rules").BET_ON_FIRST

BOTTOMLESS = 10**15  # a bankroll that no run can spend
NO_TARGET = 2**62
MOST_UNPLAYED = 1000  # tables in a row, after which a bettor is taken never to bet
USUAL_CARDS = 6  # enough for most rounds

# The chart is one array, indexed by (FIRST_ROW[kind] + value) * COLUMNS + up.
HARD, SOFT, PAIR = 0, 32, 64
FIRST_ROW = {"hard": HARD, "soft": SOFT, "pair": PAIR}
COLUMNS = 16
MOVE_BITS = 3  # for each move in a cell, with the first choice in the lowest bits
MOVE_MASK = (1 << MOVE_BITS) - 1

USER_FUNCTIONS = ("play", "bet", "insure")
USER_FUNCTION_COUNT = len(USER_FUNCTIONS)
USER_PLAY, USER_BET, USER_INSURE = range(USER_FUNCTION_COUNT)
NO_FAULT = -1

# What `Seat.trace` records of each round.
TRACED = ("shoe", "true_count", "stake", "first", "up", "hands", "total", "dealer_total", "net")


def pack_chart(chart: Chart) -> NDArray[np.uint16]:
    """A pair's cell is 0 if the pair is played like any other hand with that total."""
    packed = np.zeros((PAIR + 11) * COLUMNS, np.uint16)
    for (row, up), cell in chart.cells.items():
        if row[0] != "pair" or cell != chart.cells[total_row(row), up]:
            digits = (MOVES[move] << MOVE_BITS * place for place, move in enumerate(cell + "S"))
            packed[(FIRST_ROW[row[0]] + row[1]) * COLUMNS + up] = sum(digits)
    return packed


def bare_cells(chart: Chart) -> bytearray:
    """A 1 for each cell that was written as D or R alone, with no second move."""
    flags = bytearray(PAIR * COLUMNS)
    for (kind, total), up in chart.bare:
        if kind != "pair":
            flags[(FIRST_ROW[kind] + total) * COLUMNS + up] = 1
    return flags


def ace_high(points: int) -> int:
    return 11 if points == ACE else points


class Seat:
    def __init__(self, rules: Rules, chart: Chart, bettor: Bettor) -> None:
        self.table = QuietTable(SeededDeck(rules.code[DECKS]), rules.code, BOTTOMLESS)
        self.chart = pack_chart(chart)
        self.bare = bare_cells(chart)
        self.bettor = bettor
        self.count = Count()
        self.dealt = Dealt()
        self.tally = Tally()
        self.overruled = Overruled()
        self.shuffles = self.up = self.last_bet = 0
        self.target = NO_TARGET  # the player stops with this many chips
        self.endless = 1  # whether a bettor who leaves goes on to another table
        self.left = 0  # whether the bettor has ended the sitting
        self.sat_down = 0  # how many rounds the tally held when this sitting began
        self.unplayed = 0  # how many tables in a row the bettor has left without a round
        self.bet_count = 0.0  # the true count that a user's bettor was last told
        # What to call for each of USER_FUNCTIONS, or 0. The second half is tried if that fails.
        self.calls = np.zeros(2 * USER_FUNCTION_COUNT, np.int64)
        # The latest question and answer.
        self.seen = np.zeros(FIELDS)
        self.answer = 0.0
        self.fault = NO_FAULT  # or which function gave an answer that cannot be used

    def sit_down(self, bank: int) -> None:
        self.table.deck.shuffle()
        self.table.phase = SETTLED
        self.table.bank = bank
        self.table.net = self.last_bet = self.left = 0
        self.sat_down = self.tally.rounds

    def play(self, rounds: int) -> None:
        """Stops early if the sitting ends, or if a user's function fails."""
        table = self.table
        last = self.tally.rounds + rounds
        while self.tally.rounds < last and UNIT <= table.bank < self.target:
            if self.left or self.fault != NO_FAULT:
                break
            self.prepare()
            bet = self.stake()
            if bet == LEAVE:
                self.leave()
            else:
                self.play_round(bet)

    def play_round(self, bet: int) -> None:
        """If the bettor sits out, someone else plays by the chart, so that cards still go by."""
        table, bank, betting = self.table, self.table.bank, bet != SIT_OUT
        if not betting:
            table.bank = BOTTOMLESS
        table.deal(bet if betting else UNIT)
        self.up = table.hard[DEALER]
        if table.phase == INSURING:
            table.act(INSURE if betting and self.insures() else DECLINE)
        while table.phase == PLAYING:
            table.act(
                self.user_move() if self.calls[USER_PLAY] and betting else self.chart_move(betting)
            )
        table.play_dealer()
        table.settle()
        if betting:
            self.tally.add_round(table)
        else:
            table.bank, table.bet, table.net = bank, 0, 0
            self.tally.sit_out()
        self.last_bet = table.bet

    def leave(self) -> None:
        self.tally.leavings += 1
        self.unplayed = self.unplayed + 1 if self.tally.rounds == self.sat_down else 0
        if not self.endless:
            self.left = 1
        elif self.unplayed == MOST_UNPLAYED:
            self.fault = USER_BET
        else:
            self.sit_down(BOTTOMLESS)

    def prepare(self) -> None:
        deck = self.table.deck
        self.table.prepare()
        if self.shuffles != deck.shuffles:
            self.shuffles = deck.shuffles
            self.tally.close_shoe()
            deck.mix(max(deck.size * self.table.rules[CUT] // 100, USUAL_CARDS))

    def trace(self, rows: Floats) -> None:
        """Play a round for each row, and describe it there."""
        for row in range(len(rows)):
            self.prepare()
            count = self.true_count()
            self.play(1)
            for column, number in enumerate(self.last_round(count)):
                rows[row, column] = number

    def sittings(self, bank: int, checkpoints: Ints, banks: Ints, lengths: Ints) -> None:
        """Play a sitting for each row of `banks`, which has a column for each checkpoint."""
        for sitting in range(len(banks)):
            self.sit_down(bank)
            played = 0
            for column in range(len(checkpoints)):
                self.play(int(checkpoints[column]) - played)
                played = int(checkpoints[column])
                banks[sitting, column] = self.table.bank
            lengths[sitting] = self.tally.rounds - self.sat_down

    def last_round(self, count: float) -> tuple[float, ...]:
        """TRACED, for the round just played, whose bet was made at the true count `count`."""
        table = self.table
        return (
            float(self.tally.shoes + 1),
            # A user's bettor may have left for a fresh shoe since `count` was taken.
            self.bet_count if self.calls[USER_BET] else count,
            float(table.bet),
            float(ace_high(table.first)),
            float(ace_high(self.up)),
            float(table.hands),
            float(table.total(1)),
            float(table.total(DEALER)),
            float(table.net),
        )

    # Choices

    def stake(self) -> int:
        """The bettor's wish, brought within the table's limits and the bankroll."""
        table = self.table
        if self.calls[USER_BET]:
            wish = self.ask(USER_BET)
            self.bet_count = self.seen[AT.true_count]
            if wish in (LEAVE, SIT_OUT):
                return int(wish)
        else:
            count = self.true_count() if self.bettor.kind == HI_LO else 0.0
            wish = float(self.bettor.stake(self.first_card(), self.last_bet, table.net, count))
        most = min(self.bettor.limit, table.bank)
        bet = int(min(max(wish, UNIT), most)) // UNIT * UNIT
        if bet != wish:
            self.overruled.add_bet(wish, self.bettor.limit, table.bank)
        return bet

    def insures(self) -> bool:
        if self.calls[USER_INSURE]:
            return self.ask(USER_INSURE) != 0
        return self.bettor.kind == HI_LO and self.bettor.insures(self.true_count())

    def chart_move(self, record: bool) -> int:
        """The same move as `Chart.best_move`, from the packed chart.

        With `record`, count it in `overruled` if the chart wanted a move that is not allowed.
        """
        table = self.table
        place = self.total_index()
        cell = int(self.chart[place])
        as_pair = self.pair_cell()
        refused = False
        if as_pair:
            if table.allows(SPLIT):
                cell = as_pair
            else:
                refused = as_pair & MOVE_MASK == SPLIT and self.refusal_matters()
        while not table.allows(cell & MOVE_MASK):
            refused |= self.bare[place] > 0 or self.refusal_matters()
            cell >>= MOVE_BITS
        if refused and record:
            self.overruled.moves += 1
        return cell & MOVE_MASK

    def total_index(self) -> int:
        """Where the chart has the hand in play, taken as a total."""
        table = self.table
        row = table.total(table.turn) + SOFT * table.soft(table.turn)
        return row * COLUMNS + table.hard[DEALER]

    def pair_cell(self) -> int:
        """The chart's cell for the hand as a pair, or 0 if it is none or plays as its total."""
        table = self.table
        pair = table.first * (table.hard[table.turn] == 2 * table.first)
        return int(self.chart[(PAIR + pair) * COLUMNS + table.hard[DEALER]])

    def refusal_matters(self) -> bool:
        """Whether a move was refused by the house rules, or for lack of chips.

        Refusals after a hit or a split are normal: that is what a cell's second move is for.
        """
        table = self.table
        short = table.staked + table.bet > table.bank
        return table.length[table.turn] == 2 and (table.hands == 1 or short)

    def user_move(self) -> int:
        answer = self.ask(USER_PLAY)
        if 0 <= answer < INSURE and answer == int(answer) and self.table.allows(int(answer)):
            return int(answer)
        if self.fault == NO_FAULT:
            self.fault = USER_PLAY
        return STAND

    # What a player can see

    def true_count(self) -> float:
        self.count.update(self.table)
        return self.count.true()

    def first_card(self) -> int:
        dealt = self.table.phase != BETTING or self.table.rules[BET_ON_FIRST] > 0
        return self.table.first if dealt else 0

    def ask(self, function: int) -> float:
        """After a fault nothing more is asked, so that `seen` and `answer` can explain it."""
        if self.fault == NO_FAULT:
            self.look()
            self.answer = call(self.calls[function], self.seen)
            second = self.calls[function + USER_FUNCTION_COUNT]
            if math.isnan(self.answer) and second != self.calls[function]:
                self.answer = call(second, self.seen)
            if not math.isnan(self.answer):
                return self.answer
            self.fault = function
        return float(STAND)

    def look(self) -> None:
        table, seen = self.table, self.seen
        for place in range(AT.shown):
            seen[place] = 0
        seen[AT.true_count] = self.true_count()
        seen[AT.running_count] = self.count.running
        seen[AT.unseen] = self.count.unseen
        seen[AT.bank] = table.bank
        seen[AT.last_bet] = self.last_bet
        seen[AT.last_net] = table.net
        seen[AT.first] = ace_high(self.first_card())
        self.dealt.update(table.deck)
        for points in range(1, 11):
            seen[AT.shown + ace_high(points)] = self.dealt.by_value[points]
        if hole_is_hidden(table):
            seen[AT.shown + ace_high(value(table.hole))] -= 1
        if table.phase != BETTING:
            seen[AT.up] = ace_high(self.up)
            seen[AT.total] = table.total(table.turn)
            seen[AT.soft] = table.soft(table.turn)
            seen[AT.cards] = table.length[table.turn]
        if table.phase == PLAYING:
            seen[AT.can_double] = table.allows(DOUBLE)
            seen[AT.can_split] = table.allows(SPLIT)
            seen[AT.can_surrender] = table.allows(SURRENDER)
            seen[AT.best] = self.chart_move(False)


class FlatSeat(Seat):
    """The usual case: a chart, and a flat bet before the cards. The very same game, only faster.

    Some conditions here are always true, and look needless. They are for the compiler: where it
    knows that there is one hand and no insurance, it leaves out the table's code for other cases.
    """

    def play(self, rounds: int) -> None:
        table = self.table
        for _ in range(rounds):
            if table.bank < UNIT or table.phase != SETTLED or table.rules[BET_ON_FIRST]:
                break
            self.prepare()
            table.deal(UNIT)
            if table.phase == INSURING:
                table.act(DECLINE)
            self.play_out()

    def play_out(self) -> None:
        """Most rounds have one hand. A move that is a constant compiles to quicker code."""
        table = self.table
        self.finish_if_over()
        pair = table.phase == PLAYING and self.pair_cell() > 0
        while not pair and self.on_one_plain_hand():
            move = self.chart[self.total_index()] & MOVE_MASK
            if move == HIT:
                self.act(HIT)
            elif move == STAND:
                self.act(STAND)
            elif move == DOUBLE and table.allows(DOUBLE):
                self.act(DOUBLE)
            else:
                break
        while table.phase == PLAYING:
            self.act(self.chart_move(True))

    def on_one_plain_hand(self) -> bool:
        table = self.table
        return (
            table.phase == PLAYING
            and table.turn == table.hands == table.length[DEALER] == 1
            and table.halves[DEALER] == table.halves[1] == 2
            and not table.insurance
        )

    def act(self, move: int) -> None:
        self.table.act(move)
        self.finish_if_over()

    def finish_if_over(self) -> None:
        table = self.table
        if table.phase == SHOWDOWN:
            table.play_dealer()
            table.settle()
            self.tally.add_round(table)
