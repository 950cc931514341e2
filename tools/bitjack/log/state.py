"""Where the game stands, as far as its log has told. The caption and the front ends look here."""

from contextlib import suppress

from bitjack.log.events import Disagreement, Event
from bitjack.log.hands import Hands
from bitjack.log.ride_caption import RideCaption
from bitjack.source.rules import Rules

NOTHING = Event("", {})
# After one of these words, the board is showing something else.
SCENE_WORDS = ("ask", "bet", "card", "act", "result", "void", "wait", "auto")
RIDE_SCENE_WORDS = ("ride", "stop", "rideover")


class GameState:
    """Any program may be printing the log, so whatever makes no sense is passed over."""

    def __init__(self) -> None:
        self._restart(NOTHING)

    def read(self, event: Event) -> None:
        if event.word == "boot":
            self._restart(event)
        self._follow_ride(event)
        event = event.without_ride_prefix()
        self._follow_screen(event)
        with suppress(Disagreement):
            self._follow_round(event)
        self._follow_remarks(event)

    def _restart(self, boot: Event) -> None:
        self.game, self.board = boot.text("game"), boot.text("board")
        self.question = ""  # the `what` of the question that is waiting for a press
        self.screen_lit = True
        self.asleep = False
        self.rules = Rules()
        self.bank = ""
        self.stake = self.played_stake = 0  # the bet on offer or on the table, and the last made
        self.ride = RideCaption()
        # The latest event of each kind, for as long as it is worth showing.
        self.scene = self.offer = self.seat = self.outcome = self.remark = NOTHING
        self._mistake = NOTHING
        self._clear_table()
        self._home = self.rules, self.hands  # the bankroll's table, set aside during a ride

    def _clear_table(self) -> None:
        self.hands = Hands(self.rules)
        self.bets = 1  # a double or a split puts down one more
        self.insured = False
        self._round_over = False

    def _follow_ride(self, event: Event) -> None:
        was_aboard = self.ride.aboard
        self.ride.read(event)
        if self.ride.aboard and not was_aboard:
            self._home = self.rules, Hands(self.rules) if self._round_over else self.hands
        elif was_aboard and not self.ride.aboard:
            self._clear_table()
            self.rules, self.hands = self._home
            self.outcome = self.remark = NOTHING

    def _follow_screen(self, event: Event) -> None:
        self.question = event.text("what") if event.word == "ask" else ""
        if event.word in SCENE_WORDS + RIDE_SCENE_WORDS:
            self.scene, self.asleep = event, False
        elif event.word == "sleep":
            self.asleep = True
        elif event.word == "screen":
            self.screen_lit = event.text("lit") != "0"
        elif event.word == "offer":
            self.offer = event
        elif event.word == "table":
            self.seat = event

    def _follow_round(self, event: Event) -> None:
        word = event.word
        self.bank = event.text("bank") or self.bank
        if word in ("bet", "card") and self._round_over:  # the last round stays on show until now
            self._clear_table()
        if word in ("offer", "bet"):
            self.stake = event.number("stake")
            self.played_stake = self.stake if word == "bet" else self.played_stake
        elif word == "rules":  # at another table, or said again for a monitor that came late
            before, self.rules = self.rules, event.rules()
            if self.rules != before or self._round_over:
                self._clear_table()
        elif word == "newplayer":
            self._clear_table()
        elif word == "card":
            self.hands.deal(event.number("to"), event.card())
        elif word == "act":
            move = event.text("move")
            self.bets += move in ("double", "split")
            self.insured |= move == "insure"
            if move == "split":
                self.hands.split()
        elif word == "result":
            self._round_over, self.bets, self.insured = True, 1, False
        elif word == "void":
            self._clear_table()

    def _follow_remarks(self, event: Event) -> None:
        if event.word in ("bet", "rules", "newplayer"):
            self.outcome = self.remark = self._mistake = NOTHING
        elif event.word in ("result", "void", "restake"):
            self.outcome = event
        elif event.word in ("hint", "record", "notice"):
            self.remark = event
        elif event.word == "mistake":
            self.remark = self._mistake = event
        elif event.word == "act":
            # A mistake is logged just before its move, and stays on show until the move after.
            self.remark, self._mistake = self._mistake, NOTHING
