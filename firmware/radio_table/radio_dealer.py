"""The dealing board's part: one shoe, one dealer's hand, and a history for each seat.

There is no hardware here. Requests go in by hear(), and replies come out of tick().
"""

import packets
from history import DEAL, FIRST, MISDEAL, PAY, TURN, History
from moves import BETS, BLACKJACK, DEALER, DECLINE, INSURING, STAND
from packets import (
    AWAY,
    BANK,
    BET,
    CHOOSING,
    DONE,
    HEARD,
    HOST,
    MOVE,
    NO_MOVE,
    OPENING,
    PLAYER,
    READY,
    SEATS,
    TAKING_BETS,
    TAKING_INSURANCE,
    TAKING_MOVES,
    THINKING,
    TICKET,
)
from rules import BET_ON_FIRST, DECKS, PEEK
from seat_record import SeatRecord
from settings import RULES
from shared_shoe import SharedShoe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from packets import Message

OPENING_MS = 1000
BET_MS = 20000  # from the first player's bet
MOVE_MS = 30000


def is_blackjack(up: int, hole: int) -> bool:
    table = History(0).table
    table.give(DEALER, up)
    table.give(DEALER, hole)
    return table.outcome(DEALER) == BLACKJACK


class RadioDealer:
    def __init__(self) -> None:
        self.shoe = SharedShoe(RULES[DECKS])
        self.hole = 0  # the only place that the hole card is kept
        self.blackjack = False  # what the peek will find
        self.deals = self.sequence = 0

    def open(self, now: int) -> None:
        """Start a new table, with a new id and nobody at it."""
        self.id = packets.new_id()
        self.seats: list[SeatRecord] = []  # in the order of their numbers
        self.stage = OPENING
        self.since = self.now = now  # `since` is when the opening or the betting began
        self.due = now

    # Seats

    def hear(self, request: "Message", now: int) -> None:
        seat = None
        for known in self.seats:
            if known.request[PLAYER] == request[PLAYER]:
                seat = known
        if seat and packets.is_stale(request, seat.request):
            return
        if request[HOST] != self.id:
            if seat:
                self.seats.remove(seat)  # it has gone to another table
            return
        if not seat or request[TICKET] != seat.request[TICKET]:
            seat = self.start_history(seat, request)
            if not seat:
                return
            self.due = now
        seat.request = request
        seat.heard_at = now
        history = seat.history
        if request[MOVE] != NO_MOVE or request[HEARD] < len(history.tokens):
            self.due = now
        if not history.bet and request[BET] in BETS and request[BET] <= history.table.bank:
            history.bet = request[BET]
            seat.away = False
            self.due = now

    def start_history(self, seat: "SeatRecord | None", request: "Message") -> "SeatRecord | None":
        """A new ticket says that the seat has finished with its last round, or has just come."""
        if request[HEARD]:
            return None  # it is still in a round that we have given up
        history = History(request[BANK], self.shoe)
        if seat:
            seat.history = history
            return seat
        taken = [known.number for known in self.seats]
        for place in range(SEATS):
            if place + 1 not in taken:
                self.seats.insert(place, SeatRecord(place + 1, request, history))
                return self.seats[place]
        return None

    def seats_that_are(self, *statuses: int) -> list[SeatRecord]:
        return [seat for seat in self.seats if seat.status() in statuses]

    # A round

    def tick(self, now: int) -> "list[Message]":
        """After news, or when a repeat is due, move the round on and return the replies."""
        if now < self.due:
            return []
        self.due = now + packets.repeat_ms(self.id)
        self.now = now
        self.seats = [seat for seat in self.seats if now - seat.heard_at < packets.SILENCE_MS]
        try:
            if self.stage == OPENING and now - self.since >= OPENING_MS:
                self.open_betting()
            if self.stage == TAKING_BETS:
                self.take_bets()
            if self.stage > TAKING_BETS:
                moved = [seat for seat in self.seats if self.take_move(seat)]
                if moved:
                    self.due = now  # answer these first, and go on at the next tick
                    return self.replies(moved)
                self.move_on()
        except IndexError:  # four seats can split and hit their way through a single pack
            for seat in self.seats_that_are(THINKING, DONE):
                seat.sit_out()
                seat.history.write(MISDEAL)
            self.open_betting()
        return self.replies(self.seats)

    def open_betting(self) -> None:
        self.count_shuffles()
        self.stage = TAKING_BETS
        self.since = self.now
        self.shoe.open_round()
        if RULES[BET_ON_FIRST]:  # a player who sat out keeps the first card, good or bad
            for seat in self.seats:
                if seat.history.tokens and not seat.history.dealt:
                    self.shoe.hold(seat.history.table.journal[0])

    def take_bets(self) -> None:
        if RULES[BET_ON_FIRST]:
            for seat in self.seats:
                if not seat.history.tokens:
                    seat.history.write(FIRST)
        ready = self.seats_that_are(READY)
        if not ready:
            self.since = self.now
        elif self.now - self.since >= BET_MS or not self.seats_that_are(CHOOSING):
            for seat in self.seats_that_are(CHOOSING, AWAY):
                seat.away = True
                seat.sit_out()
            self.deal(ready)

    def deal(self, ready: list[SeatRecord]) -> None:
        """Go round the table: a card each, the up card, another each, and the hole card."""
        shoe = self.shoe
        firsts = [[] if RULES[BET_ON_FIRST] else [shoe.draw()] for _ in ready]
        up = shoe.draw()
        hands = [first + [up, shoe.draw()] for first in firsts]
        if RULES[PEEK]:
            self.hole = shoe.draw()
            self.blackjack = is_blackjack(up, self.hole)
        self.deals = packets.next_count(self.deals)
        for seat, hand in zip(ready, hands):
            seat.write(DEAL, *hand)
            seat.deals = self.deals
            seat.asked_at = self.now
        self.stage = TAKING_INSURANCE if RULES[PEEK] else TAKING_MOVES

    def move_on(self) -> None:
        """Peek, and then play the dealer's hand, as soon as no seat has to be waited for."""
        playing = self.seats_that_are(THINKING, DONE)
        if self.stage == TAKING_INSURANCE:
            # Nobody plays on until all have answered, as that would give the peek away.
            if INSURING in [seat.history.table.phase for seat in playing]:
                return
            self.stage = TAKING_MOVES
        if self.blackjack or not self.seats_that_are(THINKING):
            self.finish(playing)

    def take_move(self, seat: SeatRecord) -> bool:
        """Make the move that a seat wants, or one for it if time is up. Returns whether it did."""
        history, request = seat.history, seat.request
        asked = self.asks(seat)
        if not asked or len(self.seats) == 1:
            seat.asked_at = self.now  # a player who keeps nobody waiting is never hurried
        if not asked:
            return False
        if request[HEARD] == len(history.tokens) and history.table.allows(request[MOVE]):
            seat.away = False
            seat.write(request[MOVE])
        elif self.now - seat.asked_at < MOVE_MS:
            return False
        elif history.table.phase == INSURING:
            seat.away = True
            seat.write(DECLINE)
        else:
            seat.away = True
            while self.asks(seat):
                seat.write(STAND)
        seat.asked_at = self.now
        return True

    def asks(self, seat: SeatRecord) -> bool:
        """Whether the table is waiting for this seat's move."""
        insuring = seat.history.table.phase == INSURING
        return seat.status() == THINKING and (insuring or self.stage == TAKING_MOVES)

    def finish(self, playing: list[SeatRecord]) -> None:
        """Play the dealer's hand for as long as any seat needs it, and pay."""
        hidden = RULES[PEEK]
        while any([seat.history.table.dealer_draws() for seat in playing]):
            card = self.hole if hidden else self.shoe.draw()
            hidden = False
            for seat in playing:
                seat.write(TURN, card)
        self.count_shuffles()
        for seat in playing:
            seat.write(PAY)
        self.open_betting()

    # Replies

    def count_shuffles(self) -> None:
        """Tell each seat of a shuffle, unless its round is over and the shuffle is for the next."""
        for seat in self.seats:
            if not seat.history.over:
                seat.shuffles = self.shoe.shuffles % 65536

    def seconds_left(self, seat: SeatRecord) -> int:
        """Until the table goes on without this seat; 0 if no clock is running."""
        if self.asks(seat):
            end = seat.asked_at + MOVE_MS if len(self.seats) > 1 else self.now
        else:
            betting = self.stage == TAKING_BETS and self.since < self.now
            end = self.since + BET_MS if betting else self.now
        return max(0, end - self.now + 999) // 1000

    def replies(self, seats: list[SeatRecord]) -> "list[Message]":
        self.count_shuffles()
        summaries = [bytes(packets.SUMMARY_SIZE)] * SEATS
        for seat in self.seats:
            summaries[seat.number - 1] = seat.summary()
        roster = b"".join(summaries)
        self.sequence = packets.next_count(self.sequence)
        return [self.reply(seat, roster) for seat in seats]

    def reply(self, seat: SeatRecord, roster: bytes) -> "Message":
        return (
            self.id,
            self.sequence,
            seat.request[PLAYER],
            seat.request[TICKET],
            self.stage,
            seat.number,
            len(self.seats),
            seat.deals,
            seat.shuffles,
            self.seconds_left(seat),
            roster,
            seat.history.tokens,
        )
