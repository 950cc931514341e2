"""The dealing board's part: one shoe, one dealer's hand, and a story for each seat.

There is no hardware here. Requests go in by hear(), and replies come out of tick().
"""

import struct

import packets
from chair import Chair
from main import Table
from moves import BETS, DEALER, DECLINE, INSURING, SHOWDOWN, STAND
from packets import OPENING, SEATS, TAKING_BETS, TAKING_INSURANCE, TAKING_MOVES, Request
from rules import BET_ON_FIRST, DECKS, PEEK
from shoe import Shoe
from story import DEAL, FIRST, MISDEAL, PAY, TURN, Story

OPENING_MS = 1000
BET_MS = 20000  # from the first player's bet
MOVE_MS = 30000


class Dealer:
    def __init__(self, rules: bytes, now: int) -> None:
        self.name = packets.new_name()
        self.rules = rules
        self.shoe = Shoe(rules[DECKS])
        self.house = Table(self.shoe, rules)  # the only place that the hole card is kept
        self.chairs: list[Chair] = []  # in the order of their numbers
        self.stage = OPENING
        self.since = self.now = now  # `since` starts the clock for opening, and for betting
        self.deals = self.sequence = 0

    # Seats

    def hear(self, request: Request, now: int) -> None:
        chair = None
        for known in self.chairs:
            if known.request.player == request.player:
                chair = known
        if chair and packets.overtaken(request.sequence, chair.request.sequence):
            return
        if request.dealer != self.name:
            if chair:
                self.chairs.remove(chair)  # it has gone to another table
            return
        if not chair or request.ticket != chair.request.ticket:
            chair = self.start_story(chair, request)
        if chair:
            chair.request = request
            chair.heard_at = now
            story = chair.story
            if request.heard < len(story.tokens):
                chair.due = now
            if not story.bet and request.bet in BETS and request.bet <= story.table.bank:
                story.bet = request.bet
                chair.away = False

    def start_story(self, chair: "Chair | None", request: Request) -> "Chair | None":
        """A new ticket says that the seat has finished with its last round, or has just come."""
        if request.heard:
            return None  # it is in the middle of a story that we have given up
        story = Story(self.rules, request.bank, self.shoe)
        if chair:
            chair.story = story
            return chair
        taken = [known.number for known in self.chairs]
        for place in range(SEATS):
            if place + 1 not in taken:
                self.chairs.insert(place, Chair(place + 1, request, story))
                return self.chairs[place]
        return None

    def playing(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.playing()]

    # A round

    def tick(self, now: int) -> list[bytes]:
        """Move the round on as far as it will go. Returns the replies that are due."""
        self.now = now
        self.chairs = [chair for chair in self.chairs if now - chair.heard_at < packets.SILENCE_MS]
        try:
            if self.stage == OPENING and now - self.since >= OPENING_MS:
                self.open_betting()
            if self.stage == TAKING_BETS:
                self.take_bets()
            if self.stage > TAKING_BETS:
                self.take_moves()
        except IndexError:  # four seats can split and hit their way through a single pack
            for chair in self.playing():
                chair.shown = None
                chair.story.write(MISDEAL)
            self.open_betting()
        return self.replies()

    def open_betting(self) -> None:
        self.count_shuffles()
        self.stage = TAKING_BETS
        self.since = self.now
        self.shoe.open_round(self.rules)
        for chair in self.chairs:
            if chair.story.tokens and not chair.story.dealt:
                self.shoe.hold(chair.story.table.journal[0])  # sitting out is no way to a new card

    def take_bets(self) -> None:
        for chair in self.chairs:
            if self.rules[BET_ON_FIRST] and not chair.story.tokens:
                chair.story.write(FIRST)
        ready = [chair for chair in self.chairs if chair.ready()]
        late = [chair for chair in self.chairs if not chair.ready()]
        if not ready:
            self.since = self.now
        elif self.now - self.since >= BET_MS or all([chair.away for chair in late]):
            for chair in late:
                chair.away = True
                chair.shown = None
            self.deal(ready)

    def deal(self, ready: list[Chair]) -> None:
        """Go round the table: a card each, the up card, another each, and the hole card."""
        shoe = self.shoe
        firsts = [[] if self.rules[BET_ON_FIRST] else [shoe.draw()] for _ in ready]
        up = shoe.draw()
        hands = [first + [up, shoe.draw()] for first in firsts]
        self.house.clear()
        self.house.give(DEALER, up)
        if self.rules[PEEK]:
            self.house.hole = shoe.draw()
        self.deals = packets.following(self.deals)
        for chair, hand in zip(ready, hands):
            chair.story.write(DEAL, *hand)
            chair.shown = chair.story
            chair.deals = self.deals
            chair.asked_at = self.now
        self.stage = TAKING_INSURANCE if self.rules[PEEK] else TAKING_MOVES

    def take_moves(self) -> None:
        playing = self.playing()
        for chair in playing:
            self.take_move(chair)
        if self.stage == TAKING_INSURANCE:
            # Nobody plays on until all have answered, as that would give the peek away.
            if INSURING in [chair.story.table.phase for chair in playing]:
                return
            self.house.peek()
            self.stage = TAKING_MOVES
            if self.house.phase == SHOWDOWN:
                self.finish(playing)
                return
        if not any([chair.thinking() for chair in playing]):
            self.finish(playing)

    def take_move(self, chair: Chair) -> None:
        story, request = chair.story, chair.request
        asked = self.asks(chair)
        if not asked or len(self.chairs) == 1:
            chair.asked_at = self.now  # a player who keeps nobody waiting is never hurried
        if not asked:
            return
        if request.heard == len(story.tokens) and story.table.allows(request.move):
            story.write(request.move)
            chair.asked_at = self.now
            chair.away = False
        elif self.now - chair.asked_at >= MOVE_MS:
            chair.away = True
            if story.table.phase == INSURING:
                story.write(DECLINE)
                chair.asked_at = self.now
            else:
                while chair.thinking():
                    story.write(STAND)

    def asks(self, chair: Chair) -> bool:
        if self.stage == TAKING_INSURANCE:
            return chair.playing() and chair.story.table.phase == INSURING
        return chair.thinking()

    def finish(self, playing: list[Chair]) -> None:
        """Play the dealer's hand for as long as any seat needs it, and pay."""
        hidden = self.rules[PEEK]
        while any([chair.story.table.dealer_draws() for chair in playing]):
            card = self.house.hole if hidden else self.shoe.draw()
            hidden = False
            for chair in playing:
                chair.story.write(TURN, card)
        self.count_shuffles()
        for chair in playing:
            chair.story.write(PAY)
        self.open_betting()

    # Replies

    def count_shuffles(self) -> None:
        """A finished story keeps its count: the next shuffle is no part of it."""
        for chair in self.chairs:
            if not chair.story.over:
                chair.shuffles = self.shoe.shuffles % 65536

    def seconds_left(self, chair: Chair) -> int:
        """Until the table goes on without this seat; 0 if no clock is running."""
        if self.asks(chair):
            end = chair.asked_at + MOVE_MS if len(self.chairs) > 1 else self.now
        else:
            betting = self.stage == TAKING_BETS and self.since < self.now
            end = self.since + BET_MS if betting else self.now
        return max(0, end - self.now + 999) // 1000

    def replies(self) -> list[bytes]:
        self.count_shuffles()
        summaries = [bytes(packets.PLAYER_SIZE)] * SEATS
        for chair in self.chairs:
            summaries[chair.number - 1] = chair.summary()
        roster = b"".join(summaries)
        beat = packets.HURRY_MS if self.stage == OPENING else packets.repeat_ms(self.name)
        due = []
        for chair in self.chairs:
            news = self.reply(chair, 0, roster)
            if news != chair.sent or self.now >= chair.due:
                chair.sent = news
                chair.due = self.now + beat
                self.sequence = packets.following(self.sequence)
                due.append(self.reply(chair, self.sequence, roster))
        return due

    def reply(self, chair: Chair, sequence: int, roster: bytes) -> bytes:
        head = struct.pack(
            packets.REPLY_FORMAT,
            self.name,
            sequence,
            chair.request.player,
            chair.request.ticket,
            self.stage,
            chair.number,
            chair.deals,
            chair.shuffles,
            self.seconds_left(chair),
        )
        return head + roster + chair.story.tokens
