"""Play one logged round through the firmware's `Table`, comparing as it goes."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bitjack.log.events import Disagreement, Event
from bitjack.source.cards import NAMES, NUMBERS
from bitjack.source.loader import load
from bitjack.source.rules import Rules

journal = load("journal")
main = load("main")
moves = load("moves")
rule = load("rules")

MOVE_NAMES: dict[int, str] = dict(enumerate(moves.NAMES[: moves.DECLINE + 1]))
MOVES = {name: code for code, name in MOVE_NAMES.items()}
HOLE_PLACE = 3  # it is dealt fourth, but logged only when it is turned
ANY_CARD = NUMBERS["TC"]
MOST_STEPS = 2 * main.JOURNAL_SIZE  # no round has more moves than cards


class Advice(NamedTuple):
    best: int
    cost: float  # what the move that was made loses on average against the best, in bets


Adviser = Callable[[Rules, Any, int], Advice | None]
"""Judges a move that a `Table` is about to be given, if it can."""


class Decision(NamedTuple):
    line: int
    situation: str  # such as "soft 18 against 9"
    move: int
    legal: tuple[int, ...]
    best: int | None = None
    cost: float = 0  # in chips


@dataclass
class Round:
    """What the log says of one round and, once it has been refereed, what the rules say."""

    rules: Rules
    bet: Event
    steps: list[Event] = field(default_factory=list)  # its `card`, `act` and `look` lines
    shared_dealer: bool = False  # at a radio table, the dealer draws for the other seats too
    reshuffled: bool = False  # the shoe ran out during the round
    opening_bank: int = 0
    # Filled in by the referee.
    dealt: list[int] = field(default_factory=list)  # in the order that they left the shoe
    decisions: list[Decision] = field(default_factory=list)
    hands: list[list[int]] = field(default_factory=list)  # the dealer's comes first
    blackjack: bool = False
    net: int | None = None
    bank: int | None = None
    problem: Disagreement | None = None
    autoplayed: bool = False
    experiment: str = ""  # its label from experiments.py
    fingerprint: int | None = None  # the same only for a copy of this round
    stretches: tuple[int, ...] = ()  # in autoplay instead, those by which its run is known

    @property
    def number(self) -> int | None:
        return self.bet.maybe_number("round")

    @property
    def stake(self) -> int | None:
        return self.bet.maybe_number("stake")

    @property
    def name(self) -> str:
        number = "?" if self.number is None else self.number
        return f"autoplay round {number}" if self.autoplayed else f"round {number}"

    @property
    def mistakes(self) -> list[Decision]:
        return [made for made in self.decisions if made.best not in (None, made.move)]

    @property
    def cost(self) -> float:
        """What its mistakes lose on average, in chips."""
        return sum(decision.cost for decision in self.decisions)


class ScriptedDeck:
    """Stands in for `Deck`, and deals the log's cards."""

    size = shuffles = 1
    cursor = 0

    def __init__(self, cards: list[int]) -> None:
        self.left = deque(cards)

    def draw(self) -> int:
        # Past the log's last card any will do: the referee reports that it was never logged.
        return self.left.popleft() if self.left else ANY_CARD

    def discard(self) -> None:
        """The shoe as a whole is followed in shoe_check.py."""

    shuffle = discard


class Referee:
    """Fills in a `Round`, or raises `Disagreement` at the first line that breaks the rules."""

    def __init__(self, round_: Round, result: Event, adviser: Adviser | None = None) -> None:
        self.round = round_
        self.result = result
        self.adviser = adviser
        self.unread = deque(round_.steps)
        self.compared = 0  # how much of the table's journal has been found in the log
        round_.dealt = dealing_order(round_)
        self.deck = ScriptedDeck(round_.dealt)
        deck: Any = self.deck  # it has all that a Table asks of a Deck
        self.table = main.Table(deck, round_.rules.code, round_.opening_bank)

    def play(self) -> None:
        table = self.table
        self._deal()
        while table.phase != moves.SHOWDOWN:
            self._act()
        table.play_dealer()
        self._compare_cards()
        if self.round.shared_dealer and self._next().word == "card":
            self._draw_for_another_seat()
        if self.unread:
            raise Disagreement(self._next().line, f"the round is over before `{self._next()}`")
        table.settle()
        self._record()

    def _next(self) -> Event:
        return self.unread[0] if self.unread else self.result

    def _deal(self) -> None:
        stake = self.round.bet.number("stake")
        self.table.prepare()
        self.table.deal(stake)
        if self.table.phase == moves.BETTING:
            reason = f"a stake of {stake} is not possible with {self.table.bank} chips"
            raise Disagreement(self.round.bet.line, reason)
        self._compare_cards()

    def _act(self) -> None:
        while self.table.phase == moves.PLAYING and self._next().word == "look":
            self._compare_look(self.unread.popleft())
        table, event = self.table, self._next()
        move = MOVES.get(event.text("move")) if event.word == "act" else None
        if table.phase == moves.INSURING and move not in (moves.INSURE, moves.DECLINE):
            move = moves.DECLINE  # declining has no line in the log
        elif event.word != "act":
            reason = f"hand {table.turn} has a move to make, but the log has `{event}`"
            raise Disagreement(event.line, reason)
        elif move is None or not table.allows(move):
            raise Disagreement(event.line, f"`{event}` is not allowed on {self._situation()}")
        elif table.phase == moves.PLAYING and event.number("hand") != table.turn:
            raise Disagreement(event.line, f"it is hand {table.turn}'s turn, not `{event}`")
        else:
            self.unread.popleft()
        legal = tuple(code for code in MOVE_NAMES if table.allows(code))
        decision = Decision(event.line, self._situation(), move, legal)
        if advice := self.adviser and self.adviser(self.round.rules, table, move):
            cost = advice.cost * self.round.bet.number("stake")
            decision = decision._replace(best=advice.best, cost=cost)
        self.round.decisions.append(decision)
        table.act(move)
        self._compare_cards()

    def _compare_look(self, look: Event) -> None:
        """Check the cards that perks showed. A next card that was never drawn cannot be checked."""
        due = {"hole": self.table.hole} | ({"next": self.deck.left[0]} if self.deck.left else {})
        for key, card in due.items():
            if NUMBERS.get(look.values.get(key, ""), card) != card:
                raise Disagreement(look.line, f"`{look}`, but the {key} card is {NAMES[card]}")

    def _situation(self) -> str:
        table = self.table
        kind = "soft" if table.soft(table.turn) else "hard"
        hand = f"{kind} {table.total(table.turn)}"
        if table.length[table.turn] == 2 and table.hard[table.turn] == 2 * table.first:
            hand = f"a pair of {'ace' if table.first == 1 else table.first}s"
        up = table.hard[moves.DEALER]
        return f"{hand} against {'an ace' if up == 1 else up}"

    def _compare_cards(self) -> None:
        """Every card that the table has just dealt must be the log's next line."""
        for place in range(self.compared, self.table.noted):
            event, holder = self._next(), self.table.holders[place]
            if event.word != "card" or event.number("to") != holder:
                who = f"hand {holder}" if holder else "the dealer"
                raise Disagreement(event.line, f"{who} is due a card, but the log has `{event}`")
            self.unread.popleft()
        self.compared = self.table.noted

    def _draw_for_another_seat(self) -> None:
        """Once the dealer draws for anyone, the hand must be finished by the same rules."""
        seat = main.Table(None, self.round.rules.code)  # type: ignore[arg-type]
        seat.give(1, ANY_CARD)  # a hand that is still in play
        for card in journal.cards_of(self.table, moves.DEALER):
            seat.give(moves.DEALER, card)
        while seat.dealer_draws():
            card = self.table.deck.draw()
            seat.give(moves.DEALER, card)
            self.table.give(moves.DEALER, card)
        self._compare_cards()

    def _record(self) -> None:
        table, round_ = self.table, self.round
        round_.hands = [list(journal.cards_of(table, hand)) for hand in range(table.hands + 1)]
        round_.blackjack = table.outcome(1) == moves.BLACKJACK
        round_.net, round_.bank = table.net, table.bank


def dealing_order(round_: Round) -> list[int]:
    """A round's cards as they left the shoe. Refuses more copies of one than the shoe holds."""
    events = [event for event in round_.steps if event.word == "card"]
    cards = [event.card() for event in events]
    decks = round_.rules.code[rule.DECKS]
    copies: Counter[int] = Counter()
    for event, card in zip(events, cards, strict=True):
        copies[card] += 1
        if copies[card] > decks:
            raise Disagreement(event.line, too_many_copies(card, decks))
    dealers = [n for n, event in enumerate(events) if event.number("to") == moves.DEALER]
    if round_.rules.code[rule.PEEK] and len(dealers) > 1 and dealers[1] > HOLE_PLACE:
        cards.insert(HOLE_PLACE, cards.pop(dealers[1]))
    return cards


def too_many_copies(card: int, decks: int) -> str:
    return f"{NAMES[card]} comes up {decks + 1} times, but a shoe with decks={decks} has {decks}"
